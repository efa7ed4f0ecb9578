/**
 * The command that runs the benchmarks.
 *
 * <ul>
 *   <li>{@code Main} sizes the forks, and runs the chosen benchmarks with their baselines.
 *   <li>{@code Measurement} is one result, and {@code RatioTable} sets each against its baseline.
 *   <li>{@code suite} has the benchmarks, {@code harness} what they share, and {@code work} the
 *       programs that they time.
 *   <li>{@code pauses} is a command of its own, for the longest pauses.
 * </ul>
 */
@NullMarked
package io.jvmmemory.benchmarks;

import org.jspecify.annotations.NullMarked;
