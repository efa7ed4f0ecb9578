/**
 * The parts that collectors are assembled from, the built-in ones and yours alike.
 *
 * <ul>
 *   <li>Spaces: {@link io.jvmmemory.gc.parts.BumpSpace} and {@link
 *       io.jvmmemory.gc.parts.FreeListSpace}, which also sweeps. Each is a {@link
 *       io.jvmmemory.gc.parts.ContiguousSpace}, and an {@link io.jvmmemory.gc.parts.Allocator} of
 *       {@link io.jvmmemory.gc.parts.Extent}s. {@link io.jvmmemory.gc.parts.Geometries} refuses a
 *       layout that does not suit them, and a {@link io.jvmmemory.gc.parts.SpaceHeadroom} says what
 *       they promise.
 *   <li>Marking: a {@link io.jvmmemory.gc.parts.Marker} fills a {@link
 *       io.jvmmemory.gc.parts.MarkBitmap} with {@link io.jvmmemory.gc.parts.Runs} of live words,
 *       and keeps its work on an {@link io.jvmmemory.gc.parts.AddressStack}.
 *   <li>Moving: the {@link io.jvmmemory.gc.parts.Compactor} slides marked objects, and an {@link
 *       io.jvmmemory.gc.parts.Evacuator} copies reachable ones, out of spaces or a {@link
 *       io.jvmmemory.gc.parts.BlockSet}.
 *   <li>Generations: a {@link io.jvmmemory.gc.parts.CardTable} remembers references to younger
 *       objects, a {@link io.jvmmemory.gc.parts.Promotion} says where older ones go, and an {@link
 *       io.jvmmemory.gc.parts.AgeTable} counts those that stay.
 *   <li>Threads: {@link io.jvmmemory.gc.parts.Workers} share a trace by {@code WorkSharing}, and a
 *       compaction by a {@code SlideSchedule} of the pieces between {@code Landmarks}.
 * </ul>
 *
 * <p>As in {@link io.jvmmemory.collector}, addresses and sizes count 4-byte words.
 */
@NullMarked
package io.jvmmemory.gc.parts;

import org.jspecify.annotations.NullMarked;
