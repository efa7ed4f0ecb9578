/**
 * Replays GarCoSim traces. {@link io.jvmmemory.lab.trace.TraceFile} is the way in.
 *
 * <p>{@code TraceReader} parses lines, and {@code Replay} performs them. {@code ObjectTable} finds
 * a {@code TraceObject} by its id without keeping it alive, {@code Roots} keeps objects alive,
 * {@code Shapes} gives them their size, and {@code TraceClasses} gives them names.
 */
@NullMarked
package io.jvmmemory.lab.trace;

import org.jspecify.annotations.NullMarked;
