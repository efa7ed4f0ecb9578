package io.jvmmemory.gc.generational;

import io.jvmmemory.gc.parts.AgeTable;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;

/**
 * What HotSpot learns from the collections of a young generation: when to promote, and how much to
 * expect.
 */
final class Tenuring {
  private static final int MIN_WEIGHT_PERCENT = 10;
  private static final int PADDING_DEVIATIONS = 3;

  private final int maxThreshold;
  private final int targetSurvivorPercent;
  private int threshold;
  private long targetWords;
  private long samples;
  private double average;
  private double deviation;

  Tenuring(Options options) {
    maxThreshold = options.get(JvmOptions.MAX_TENURING_THRESHOLD);
    targetSurvivorPercent = options.get(JvmOptions.TARGET_SURVIVOR_RATIO);
    threshold = maxThreshold;
  }

  int threshold() {
    return threshold;
  }

  void adjustThreshold(AgeTable ages, int survivorCapacityWords) {
    targetWords = (long) survivorCapacityWords * targetSurvivorPercent / 100;
    threshold = Math.min(ages.lowestAgeExceeding(targetWords), maxThreshold);
  }

  /** Returns the size of the survivors that the threshold was last adjusted to. */
  long targetWords() {
    return targetWords;
  }

  /** Returns the padded average of the promotions so far. */
  long expectedPromotionWords() {
    return (long) (average + PADDING_DEVIATIONS * deviation);
  }

  void samplePromotion(int words) {
    samples++;
    long weightPercent = Math.max(MIN_WEIGHT_PERCENT, 100 / samples);
    double weight = (double) weightPercent / 100;
    average += weight * (words - average);
    if (words > 0) {
      deviation += weight * (Math.abs(words - average) - deviation);
    }
  }
}
