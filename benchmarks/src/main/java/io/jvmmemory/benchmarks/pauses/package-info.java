/**
 * The command that measures the longest pauses, which JMH's averages would hide.
 *
 * <ul>
 *   <li>{@code LongestPause} runs each collector and prints the table.
 *   <li>{@code Rings} is the program, and a {@code PauseLog} times its pauses.
 * </ul>
 */
@NullMarked
package io.jvmmemory.benchmarks.pauses;

import org.jspecify.annotations.NullMarked;
