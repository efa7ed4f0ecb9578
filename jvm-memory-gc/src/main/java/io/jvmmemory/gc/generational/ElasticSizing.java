package io.jvmmemory.gc.generational;

import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.ContiguousSpace;

/**
 * After each collection, lends the nursery the upper half of what the old generation has free, so
 * that the lower half can take all survivors (Appel, "Simple Generational Garbage Collection and
 * Fast Allocation", 1989).
 */
final class ElasticSizing implements Sizing {
  /** A full collection is due when promotions have left only one part in this many of the room. */
  private static final int PRESSURE_DIVISOR = 4;

  private final Generations heap;
  private final ContiguousSpace old;
  private final BumpSpace nursery;
  private int requestWords;
  private int freeAfterFullCollection;

  ElasticSizing(Generations heap) {
    this.heap = heap;
    old = heap.old();
    nursery = heap.eden();
    afterFullCollection();
  }

  @Override
  public int oldRoomWords() {
    return old.freeWords();
  }

  @Override
  public int assuredOldWords() {
    return old.maxWords();
  }

  @Override
  public void growOld(int objectWords) {
    // The addresses above it are the nursery's until the next collection has ended.
  }

  @Override
  public void pauseStarted(int requestWords) {
    this.requestWords = requestWords;
  }

  @Override
  public void afterYoungCollection() {
    divide();
  }

  @Override
  public void afterYoungOnlyPause() {
    // The heap is divided already.
  }

  @Override
  public boolean isOldUnderPressure() {
    return freeWords() < freeAfterFullCollection / PRESSURE_DIVISOR;
  }

  @Override
  public void beforeCompaction() {
    old.resize(old.maxWords());
  }

  @Override
  public void afterFullCollection() {
    divide();
    freeAfterFullCollection = freeWords();
  }

  private int freeWords() {
    return old.freeWords() + nursery.freeWords();
  }

  private void divide() {
    old.resize(old.maxWords());
    int unbroken = old.limit() - old.top();
    int words = aligned(Math.min(Math.min(old.freeWords() / 2, unbroken), nursery.maxWords()));
    if (requestWords > words && requestWords <= unbroken) {
      // The waiting object will go to the old generation, so only the rest is divided.
      words = Math.min(words, aligned((unbroken - requestWords) / 2));
    }
    old.resize(old.maxWords() - words);
    nursery.relocate(old.limit(), old.reservedEnd());
    heap.watchBoundaries();
  }

  private static int aligned(int words) {
    return words & -ContiguousSpace.ALIGNMENT_WORDS;
  }
}
