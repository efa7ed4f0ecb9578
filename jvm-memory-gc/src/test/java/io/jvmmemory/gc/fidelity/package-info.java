/**
 * Compares the {@code generational} collector with HotSpot's Serial collector.
 *
 * <p>{@code WorkloadGenerator} makes a {@code Workload} of {@code Step}s from a seed. {@code
 * HotSpot} runs it in a child JVM, whose program is {@code ChildMain}, and {@code Model} runs it on
 * the model. Each returns an {@code Outcome}.
 */
@NullMarked
package io.jvmmemory.gc.fidelity;

import org.jspecify.annotations.NullMarked;
