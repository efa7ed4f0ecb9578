/**
 * The mark-region collectors {@link io.jvmmemory.gc.immix.Immix} and {@link
 * io.jvmmemory.gc.immix.StickyImmix}.
 *
 * <ul>
 *   <li>{@code ImmixCollector} chooses and runs collections, and {@code Defragmenter} chooses the
 *       blocks to evacuate.
 *   <li>{@code ImmixSpace} allocates and sweeps. Its {@code Grid} cuts the heap into blocks and
 *       lines, {@code FreeLines} knows which are free, in a {@code LineSet}, and {@code
 *       LargeObjects} takes runs of them.
 *   <li>{@code StickyMarks} is the write barrier and remembered set of the generational form.
 *   <li>{@code ImmixInspection} says what they promise.
 * </ul>
 */
@NullMarked
package io.jvmmemory.gc.immix;

import org.jspecify.annotations.NullMarked;
