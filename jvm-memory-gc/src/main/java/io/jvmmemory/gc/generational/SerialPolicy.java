package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.util.List;

/**
 * When JDK 17's Serial collector allocates in the old generation, and which collections it runs.
 */
final class SerialPolicy {
  private static final int MIN_OLD_FREE_WORDS = 10_000 / Memory.WORD_BYTES;
  private static final int ALWAYS_COMPACT_INTERVAL = 4;

  private final Generations heap;
  private final Sizing sizing;
  private final List<Tenuring> tenuring;
  private final long pretenureWords;
  private final int deadRatio;
  private final boolean oldIsConcurrent;
  private long fullCollections;
  private boolean tight;

  SerialPolicy(Options options, Generations heap, Sizing sizing, boolean oldIsConcurrent) {
    this.oldIsConcurrent = oldIsConcurrent;
    this.heap = heap;
    this.sizing = sizing;
    tenuring = heap.young().stream().map(generation -> new Tenuring(options)).toList();
    // HotSpot compares sizes in its own words, of 8 bytes.
    pretenureWords = options.get(JvmOptions.PRETENURE_SIZE_THRESHOLD) / Long.BYTES * 2;
    deadRatio = options.get(Generational.MARK_SWEEP_DEAD_RATIO);
  }

  Tenuring tenuring(int level) {
    return tenuring.get(level);
  }

  boolean isPretenured(int words) {
    return pretenureWords > 0 && words >= pretenureWords;
  }

  /** Returns whether the last full collection left eden in use and a young collection unsafe. */
  boolean isTight() {
    return tight;
  }

  boolean triesOldBeforeCollecting(int words) {
    return tight || isPretenured(words) || words > heap.eden().capacityWords();
  }

  boolean startsWithFullCollection(Pause pause, int requestWords) {
    return pause.requiresFullCollection() || tight || isPretenured(requestWords);
  }

  /** Returns the youngest level whose promotions the next generation can be expected to take. */
  int levelToCollect() {
    for (int level = 0; level < heap.oldestYoungLevel(); level++) {
      BumpSpace next = heap.young().get(level + 1).eden();
      if (next.isEmpty() || promotionFits(level, next.freeWords())) {
        return level;
      }
    }
    return heap.oldestYoungLevel();
  }

  boolean isSafeToCollect(int level) {
    long room = sizing.oldRoomWords();
    for (int older = level + 1; older <= heap.oldestYoungLevel(); older++) {
      room += heap.young().get(older).eden().freeWords();
    }
    return heap.young().get(level).hasCopyReserve() && promotionFits(level, room);
  }

  boolean needsFullAfterYoung(int requestWords) {
    boolean oldIsShort = sizing.isOldUnderPressure() || heap.old().freeWords() < MIN_OLD_FREE_WORDS;
    return requestWords > heap.eden().freeWords() || (oldIsShort && !oldIsConcurrent);
  }

  /**
   * Returns whether to empty the young generations into the holes of a swept old one, which a
   * compaction cannot fill, as the last way to make room.
   */
  boolean promotesIntoHoles(Pause pause, int requestWords) {
    return pause.cause() == CollectionCause.LAST_RESORT
        && heap.old() instanceof FreeListSpace old
        && requestWords > Math.max(heap.eden().freeWords(), old.largestFreeWords())
        && old.freeWords() > old.limit() - old.top()
        && heap.occupiedWords(heap.oldestYoungLevel()) > 0;
  }

  int allowedDeadWords(boolean lastResort) {
    boolean compactsAll = lastResort || (fullCollections + 1) % ALWAYS_COMPACT_INTERVAL == 0;
    return compactsAll ? 0 : deadWordsOf(heap.old().capacityWords());
  }

  int deadWordsOf(int capacityWords) {
    return (int) ((long) capacityWords * deadRatio / 100);
  }

  void fullCollectionFinished() {
    fullCollections++;
    tight = !heap.eden().isEmpty() && !isSafeToCollect(levelToCollect());
  }

  private boolean promotionFits(int level, long roomWords) {
    return roomWords >= tenuring(level).expectedPromotionWords()
        || roomWords >= heap.occupiedWords(level);
  }
}
