package io.jvmmemory.gc.generational;

import io.jvmmemory.gc.parts.Allocator;
import io.jvmmemory.gc.parts.ContiguousSpace;
import java.util.List;

/**
 * Finds room for promoted objects in the next generation, or else in the first older one that has
 * it.
 */
final class PromotionAllocator implements Allocator {
  private final List<YoungGeneration> middles;
  private final ContiguousSpace old;
  private final Sizing sizing;

  /** Serves a collection of the generations up to {@code level}. */
  PromotionAllocator(Generations heap, Sizing sizing, int level) {
    this.middles = heap.young().subList(level + 1, heap.young().size());
    this.old = heap.old();
    this.sizing = sizing;
  }

  @Override
  public long claim(int minWords, int maxWords) {
    return spaceFor(minWords).claim(minWords, maxWords);
  }

  @Override
  public void unclaim(int start, int end) {
    spaceOf(start).unclaim(start, end);
  }

  private Allocator spaceOf(int address) {
    for (YoungGeneration middle : middles) {
      if (middle.eden().contains(address)) {
        return middle.eden();
      }
    }
    return old;
  }

  private Allocator spaceFor(int words) {
    for (YoungGeneration middle : middles) {
      if (words <= middle.eden().freeWords()) {
        return middle.eden();
      }
    }
    if (words > old.largestFreeWords()) {
      sizing.growOld(words);
    }
    return old;
  }
}
