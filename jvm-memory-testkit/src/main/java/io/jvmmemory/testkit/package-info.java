/**
 * Proves a collector right, or hands back a small program that breaks it.
 *
 * <p>Implement {@link CollectorConformance} and JUnit runs a {@link ConformanceSuite}, which can
 * also run alone. It runs {@link MutatorProgram}s, each a {@link HeapSetup} and a list of
 * operations, on the collector and on a reference model, and reports a {@link ConformanceFailure}.
 * {@link JvmArbitraries} offers the same programs and heaps, class shapes and {@link ObjectGraph}s
 * to jqwik.
 *
 * <p>Inside, {@code Programs} and {@code HeapSetups} draw programs, a {@code ProgramRun} runs one,
 * a {@code Shrinker} tries its {@code Simplifications}, and {@code JavaSource} prints it. The
 * packages below, each using only those after it, are {@code scenarios}, {@code watchdog}, {@code
 * inspection}, {@code operations}, {@code snapshot} and {@code model}.
 */
@NullMarked
package io.jvmmemory.testkit;

import org.jspecify.annotations.NullMarked;
