/**
 * The {@code garbage-first} collector.
 *
 * <ul>
 *   <li>{@link io.jvmmemory.gc.garbagefirst.GarbageFirst} describes it, {@code
 *       GarbageFirstCollector} allocates and chooses what a pause does, and {@code
 *       GarbageFirstInspection} shows it to tests.
 *   <li>The heap: {@code Regions} holds each {@code Region}, and a {@code RegionSpace} those of one
 *       kind.
 *   <li>Copying: {@code Evacuation} empties the young regions and some {@code Candidates}, with the
 *       help of the {@code RememberedSets}.
 *   <li>Marking: a {@code MarkingCycle} finds what is alive in old regions, and a {@code Scrubber}
 *       readies them for mixed collections. The {@code Barrier} serves marking and copying.
 *   <li>Decisions: the {@code Policy}, in the time of a {@code CostModel}.
 * </ul>
 */
@NullMarked
package io.jvmmemory.gc.garbagefirst;

import org.jspecify.annotations.NullMarked;
