/**
 * Replays GarCoSim traces. {@link io.jvmmemory.lab.trace.TraceFile} is the way in.
 *
 * <p>{@code TraceReader} parses lines, and {@code Replay} performs them. {@code ObjectTable} finds
 * an object by its id without keeping it alive, {@code Roots} and {@code Newborns} keep objects
 * alive, {@code Shapes} gives them their size, and {@code TraceClasses} gives them names.
 */
@NullMarked
package io.jvmmemory.lab.trace;

import org.jspecify.annotations.NullMarked;
