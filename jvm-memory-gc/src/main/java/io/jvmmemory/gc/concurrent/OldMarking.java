package io.jvmmemory.gc.concurrent;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.collector.WriteBarrier;
import io.jvmmemory.gc.generational.ConcurrentOldGeneration;
import io.jvmmemory.gc.parts.CardTable;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import java.util.List;

/**
 * One marking of the old generation, from the initial mark to the remark, and its barrier.
 *
 * <p>The barrier shades each object that is stored in an old one (Dijkstra and others, "On-the-Fly
 * Garbage Collection", 1978). Roots and young objects have none, so the remark looks at them again.
 * Young objects are marked beforehand, which keeps the marker away from addresses that change.
 */
final class OldMarking implements WriteBarrier {
  private final CollectorContext context;
  private final Memory memory;
  private final FreeListSpace old;
  private final List<? extends Space> young;
  private final CardTable cards;
  private final MarkBitmap marks;
  private final Marker marker;

  /** Makes the initial mark in {@code cycle}, and takes the place of the barrier {@code cards}. */
  OldMarking(
      CollectorContext context,
      Cycle cycle,
      ConcurrentOldGeneration generation,
      List<? extends Space> young,
      CardTable cards) {
    this.context = context;
    this.young = young;
    this.cards = cards;
    memory = context.memory();
    old = generation.space();
    marks = generation.marks();
    marks.clearRange(old.start(), old.reservedEnd());
    marks.markRange(old.reservedEnd(), memory.end());
    marker = new Marker(context, cycle, marks);
    old.noteClaims(true);
    shadeFromRootsAndYoung();
    context.watchStoresBelow(old.reservedEnd(), this);
  }

  @Override
  public void beforeStore(int holder, int slot, int oldValue, int newValue) {
    cards.beforeStore(holder, slot, oldValue, newValue);
    if (newValue != 0) {
      marker.trace(newValue);
    }
  }

  /** Shades the newly promoted objects, which came with their references past the barrier. */
  void shadeNewcomers() {
    old.forEachClaim((start, end) -> memory.forEachObject(start, end, marker::trace));
    old.noteClaims(true);
  }

  /** Marks about {@code words}, and returns whether that was the remark and the marking is over. */
  boolean step(Cycle cycle, int words) {
    if (!marker.isDrained()) {
      cycle.phase("concurrent mark");
      marker.step(words);
      return false;
    }
    cycle.phase("remark");
    shadeFromRootsAndYoung();
    // A remark that finds much left to do has only been a precleaning, and is tried again later.
    if (!marker.step(words)) {
      return false;
    }
    marker.finish(cycle);
    forgetSlotsOfTheDead();
    stop();
    return true;
  }

  /** Gives the barrier back to the cards. */
  void stop() {
    marker.abandon();
    old.noteClaims(false);
    context.watchStoresBelow(old.reservedEnd(), cards);
  }

  Inspection.Colour colourOf(int object) {
    return old.contains(object) ? marker.colourOf(object) : Inspection.Colour.GREY;
  }

  private void shadeFromRootsAndYoung() {
    marker.markRoots();
    young.forEach(space -> space.forEachRange(marker::markSlotsIn));
  }

  /** The sweep will give those words to other objects, in which they may be no slots at all. */
  private void forgetSlotsOfTheDead() {
    cards.drainSlots(
        slot -> {
          if (marks.isMarked(slot)) {
            cards.remember(slot, memory.load(slot));
          }
        });
  }
}
