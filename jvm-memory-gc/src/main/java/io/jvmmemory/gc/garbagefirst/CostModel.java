package io.jvmmemory.gc.garbagefirst;

/**
 * Turns work into time at fixed rates, so that a pause budget gives the same collections on every
 * machine. The rates are those of small objects that miss the cache.
 */
final class CostModel {
  private static final int NANOS_PER_COPIED_WORD = 10;
  private static final int NANOS_PER_REMEMBERED_SLOT = 50;
  private static final int NANOS_PER_SCANNED_WORD = 12;

  private CostModel() {}

  static long nanosToEvacuate(long liveWords, long rememberedSlots) {
    return liveWords * NANOS_PER_COPIED_WORD + rememberedSlots * NANOS_PER_REMEMBERED_SLOT;
  }

  /** Returns how much a marking or a scrubbing gets through. */
  static long wordsScannedIn(long nanos) {
    return nanos / NANOS_PER_SCANNED_WORD;
  }
}
