package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.AgeTable;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Sizes the young generation, the mixed collections and the steps of a marking to the budget. */
final class Policy {
  private static final int MAX_YOUNG_PERCENT = 60;

  /** However little has survived lately, one word in this many is expected to. */
  private static final int LEAST_SURVIVAL = 8;

  /** How many young collections it takes, roughly, to forget an expensive one. */
  private static final int MEMORY = 8;

  /** A marking cycle is to end before the program has allocated one in this many free words. */
  private static final int RUNWAY_DIVISOR = 3;

  /** Even in a small heap, it takes this many steps to get through all of it. */
  private static final int MIN_STEPS = 32;

  private final Options options;
  private final Regions regions;
  private final Candidates candidates;
  private final long budgetNanos;
  private final int initiatingPercent;
  private final long nanosPerFullRegion;

  private long nanosPerYoungRegion;
  private int edenLimit;
  private int tenuringThreshold;
  private long survivorTargetWords;

  /** The number of tenured regions below which another marking would find too little. */
  private int markingFloor;

  private int strideWords;
  private long wordsUntilStep;

  Policy(Options options, Regions regions, Candidates candidates) {
    this.options = options;
    this.regions = regions;
    this.candidates = candidates;
    budgetNanos = TimeUnit.MILLISECONDS.toNanos(options.get(GarbageFirst.MAX_PAUSE_MILLIS));
    initiatingPercent = options.get(GarbageFirst.INITIATING_OCCUPANCY_PERCENT);
    tenuringThreshold = options.get(JvmOptions.MAX_TENURING_THRESHOLD);
    nanosPerFullRegion = CostModel.nanosToEvacuate(regions.words(), 0);
    nanosPerYoungRegion = nanosPerFullRegion;
    resizeEden();
  }

  /** Returns the number of regions at which eden is full. */
  int edenLimit() {
    return edenLimit;
  }

  int survivorLimit() {
    return Math.max(1, edenLimit / options.get(JvmOptions.SURVIVOR_RATIO));
  }

  int tenuringThreshold() {
    return tenuringThreshold;
  }

  /** Returns the size of the survivors that the threshold was last adjusted to. */
  long survivorTargetWords() {
    return survivorTargetWords;
  }

  /** Sizes eden for the heap as it is now. */
  void resizeEden() {
    int survivors = regions.count(Region.Kind.SURVIVOR);
    long young =
        Math.min(budgetNanos / nanosPerYoungRegion, regions.count() * MAX_YOUNG_PERCENT / 100);
    // As many regions stay free as are young, so that everything could survive.
    int safe = (regions.freeCount() + regions.youngCount()) / 2;
    if (candidates.count() > 0) {
      // Old regions get half the budget, and their turn before promotions use up the room.
      long collections = 1 + 2 * candidates.nanosToEvacuateAll() / budgetNanos;
      young = Math.min(young / 2, survivors + safe / (collections + 1));
    }
    young = Math.min(Math.min(young, safe), options.get(JvmOptions.MAX_NEW_SIZE) / regionBytes());
    if (options.isSet(JvmOptions.NEW_SIZE)) {
      young = Math.max(young, options.get(JvmOptions.NEW_SIZE) / regionBytes());
    }
    edenLimit = (int) Math.max(1, Math.min(young, regions.count()) - survivors);
  }

  /** Takes the old regions for the next evacuation, which is mixed if there are any. */
  List<Region> takeOldRegions() {
    int spare = regions.freeCount() - regions.youngCount();
    // When room runs out, a longer pause is better than a full collection.
    int atLeast = 1 + candidates.count() / Math.max(1, spare);
    return candidates.take(
        budgetNanos - regions.youngCount() * nanosPerYoungRegion,
        atLeast,
        (long) Math.max(spare, regions.freeCount() / 2) * regions.words());
  }

  /**
   * Learns from the young part of an evacuation: quickly that it is dear, slowly that it is cheap.
   */
  void evacuated(int youngRegions, long survivingWords, int recordedSlots, AgeTable ages) {
    long sample =
        CostModel.nanosToEvacuate(survivingWords, recordedSlots) / Math.max(1, youngRegions);
    long decayed = nanosPerYoungRegion - (nanosPerYoungRegion - sample) / MEMORY;
    nanosPerYoungRegion = Math.max(Math.max(sample, decayed), nanosPerFullRegion / LEAST_SURVIVAL);
    survivorTargetWords =
        (long) survivorLimit()
            * regions.words()
            * options.get(JvmOptions.TARGET_SURVIVOR_RATIO)
            / 100;
    tenuringThreshold =
        Math.min(
            ages.lowestAgeExceeding(survivorTargetWords),
            options.get(JvmOptions.MAX_TENURING_THRESHOLD));
  }

  boolean wantsMarking() {
    int tenured = regions.tenuredCount();
    return 100L * tenured > (long) initiatingPercent * regions.count()
        && tenured >= markingFloor
        && candidates.count() == 0;
  }

  /** Notes that the tenured regions hold no garbage that a marking could get at now. */
  void tenuredGarbageReclaimed() {
    int growth =
        Math.min(
            regions.count() * options.get(GarbageFirst.HEAP_WASTE_PERCENT) / 100,
            (regions.count() - regions.tenuredCount()) / RUNWAY_DIVISOR);
    markingFloor = regions.tenuredCount() + Math.max(1, growth);
  }

  /** Returns the work of one step, which takes half the budget. */
  long stepWords() {
    return Math.min(CostModel.wordsScannedIn(budgetNanos / 2), regions.heapWords() / MIN_STEPS);
  }

  /** Spreads the steps of a new cycle, which marks and then scrubs, over the allocation to come. */
  void markingStarted() {
    long steps = 2 + 2L * regions.tenuredCount() * regions.words() / stepWords();
    long runwayWords =
        (long) (regions.count() - regions.tenuredCount()) * regions.words() / RUNWAY_DIVISOR;
    strideWords = (int) (runwayWords / steps) & ~1;
    wordsUntilStep = 0;
  }

  /** Returns how much the program may allocate from one step to the next. */
  int strideWords() {
    return strideWords;
  }

  void allocated(int words) {
    wordsUntilStep -= words;
  }

  void stepped() {
    wordsUntilStep = Math.min(wordsUntilStep + strideWords, strideWords);
  }

  boolean isStepDue() {
    return wordsUntilStep <= 0;
  }

  private long regionBytes() {
    return (long) regions.words() * Memory.WORD_BYTES;
  }
}
