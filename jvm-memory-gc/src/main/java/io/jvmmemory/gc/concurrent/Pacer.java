package io.jvmmemory.gc.concurrent;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.options.Options;

/**
 * Decides when a cycle starts and how much each step does. Every word that the program allocates
 * during a cycle is a debt of work, at a rate that ends the marking with room to spare even if all
 * of it is promoted.
 */
final class Pacer {
  /** A small old generation still takes about this many steps. */
  private static final int MIN_STEPS = 16;

  /**
   * Live data above the threshold starts no cycle until one part in this many of the rest is used.
   */
  private static final int GROWTH_DIVISOR = 4;

  private final FreeListSpace old;
  private final int youngWords;
  private final int stepWords;
  private final long thresholdWords;
  private long startAtWords;
  private double workPerWord;
  private double debt;

  Pacer(Options options, FreeListSpace old, int youngWords) {
    this.old = old;
    this.youngWords = youngWords;
    long chosen = options.get(ConcurrentMarkSweep.STEP_SIZE) / Memory.WORD_BYTES;
    stepWords =
        (int) Math.max(Math.min(chosen, old.maxWords() / MIN_STEPS), Memory.MIN_OBJECT_WORDS);
    thresholdWords =
        (long) old.maxWords()
            * options.get(ConcurrentMarkSweep.INITIATING_OCCUPANCY_FRACTION)
            / 100;
    startAtWords = thresholdWords;
  }

  boolean isCycleDue() {
    return old.occupiedWords() > startAtWords;
  }

  void cycleStarted() {
    int occupied = old.occupiedWords();
    // Half of the room is kept for the promotion that is under way, and for holes that fit nothing.
    double runway = Math.max((old.maxWords() - occupied) / 2.0, stepWords);
    workPerWord = 1 + occupied / runway;
    debt = 0;
  }

  /** Notes that the old generation now holds only what has been found alive. */
  void livenessKnown() {
    int live = old.occupiedWords();
    startAtWords = Math.max(thresholdWords, live + (old.maxWords() - live) / GROWTH_DIVISOR);
  }

  void allocated(int words) {
    debt += workPerWord * words;
  }

  boolean isStepDue() {
    return debt >= stepWords;
  }

  /** Returns the work of a step. To catch up, it may do as much as a young collection could. */
  int takeStep() {
    int words = (int) Math.max(stepWords, Math.min(debt, youngWords));
    debt = Math.max(0, debt - words);
    return words;
  }
}
