/**
 * What the benchmarks share.
 *
 * <ul>
 *   <li>{@code Comparison} is the superclass of a benchmark. {@code Side} is that of its states,
 *       and {@code GraphSide}, {@code PlainGraphSide} and {@code ModelGraphSide} prepare a
 *       collection.
 *   <li>{@code LoaderSide} is a runtime in which to define and drop loaders.
 *   <li>{@code HeapSize} gives both sides their flags, and {@code Host} reads what HotSpot did.
 *   <li>{@code CollectorChoice} lists the collectors and layouts, and {@code AfterAllCollectors}
 *       runs them all first.
 *   <li>{@code Expect} fails a benchmark that did other work than it claims.
 * </ul>
 */
@NullMarked
package io.jvmmemory.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
