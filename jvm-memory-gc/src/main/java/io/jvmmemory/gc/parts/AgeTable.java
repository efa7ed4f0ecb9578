package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Cycle;
import java.util.Arrays;

/**
 * How much of a survivor space holds objects of each age (Ungar and Jackson, "Tenuring Policies for
 * Generation-Based Storage Reclamation", 1988).
 */
public final class AgeTable {
  /** The age at which objects stop ageing. */
  public static final int MAX_AGE = 15;

  private final int[] wordsByAge = new int[MAX_AGE + 1];

  AgeTable() {}

  /**
   * Returns the lowest age at which the survivors of that age or less exceed {@code words}, or one
   * more than {@link #MAX_AGE} if they never do.
   */
  public int lowestAgeExceeding(long words) {
    long total = 0;
    for (int age = 1; age <= MAX_AGE; age++) {
      total += wordsByAge[age];
      if (total > words) {
        return age;
      }
    }
    return MAX_AGE + 1;
  }

  void reportTo(Cycle cycle) {
    for (int age = 1; age <= MAX_AGE; age++) {
      if (wordsByAge[age] > 0) {
        cycle.countAged(age, wordsByAge[age]);
      }
    }
  }

  void add(int age, int words) {
    wordsByAge[age] += words;
  }

  void addAll(AgeTable other) {
    Arrays.setAll(wordsByAge, age -> wordsByAge[age] + other.wordsByAge[age]);
  }
}
