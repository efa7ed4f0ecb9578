package io.jvmmemory.lab.results;

import java.util.Arrays;
import java.util.List;

/**
 * One quantity over the repeats of a run.
 *
 * @param median the middle sample, or the mean of the middle two
 * @param min the smallest sample
 * @param max the largest sample
 * @param samples all of them, in the order measured
 */
public record Spread(double median, double min, double max, List<Double> samples) {
  /** Copies the samples. */
  public Spread {
    samples = List.copyOf(samples);
  }

  /** Summarizes one or more samples. */
  public static Spread of(double... samples) {
    if (samples.length == 0) {
      throw new IllegalArgumentException("A spread needs a sample");
    }
    double[] sorted = Arrays.stream(samples).sorted().toArray();
    int last = sorted.length - 1;
    double median = (sorted[last / 2] + sorted[(last + 1) / 2]) / 2;
    return new Spread(median, sorted[0], sorted[last], Arrays.stream(samples).boxed().toList());
  }

  /** Returns the distance from the smallest sample to the largest, as a share of the median. */
  public double relativeRange() {
    return median == 0 ? 0 : (max - min) / median;
  }
}
