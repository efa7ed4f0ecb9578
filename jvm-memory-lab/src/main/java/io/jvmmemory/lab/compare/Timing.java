package io.jvmmemory.lab.compare;

import io.jvmmemory.lab.results.Spread;
import io.jvmmemory.lab.results.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Reduces the timelines of repeated runs to {@link Times}, whose size does not follow theirs. */
final class Timing {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final int[] PER_MILLE = {0, 50, 100, 250, 500, 750, 900, 950, 990, 999, 1000};
  private static final long SHORTEST_WINDOW_NANOS = 100_000;
  private static final int[] WINDOWS_IN_A_DECADE = {1, 2, 3, 5, 7};

  private Timing() {}

  static Times of(List<Timeline> runs, long allocatedBytes, OptionalDouble baselineMillis) {
    Spread millis = over(runs, run -> (double) run.nanos() / NANOS_PER_MILLI);
    return new Times(
        millis,
        over(runs, run -> (double) run.totalPauseNanos() / NANOS_PER_MILLI),
        (double) allocatedBytes * 1000 / millis.median(),
        quantiles(runs),
        utilisation(runs),
        baselineMillis.isPresent() ? millis.median() / baselineMillis.getAsDouble() - 1 : null);
  }

  /** By nearest rank, so that each is a pause that happened. */
  private static List<Times.Quantile> quantiles(List<Timeline> runs) {
    long[] sorted = runs.stream().flatMapToLong(Timeline::pauseNanos).sorted().toArray();
    if (sorted.length == 0) {
      return List.of();
    }
    return IntStream.of(PER_MILLE)
        .mapToObj(
            perMille -> {
              int rank = (int) Math.max(1, ((long) perMille * sorted.length + 999) / 1000);
              return new Times.Quantile(
                  perMille / 10.0, (double) sorted[rank - 1] / NANOS_PER_MILLI);
            })
        .toList();
  }

  private static List<Times.Utilisation> utilisation(List<Timeline> runs) {
    long longest = runs.stream().mapToLong(Timeline::nanos).max().orElseThrow();
    List<Times.Utilisation> curve = new ArrayList<>();
    for (long decade = SHORTEST_WINDOW_NANOS; ; decade *= 10) {
      for (int factor : WINDOWS_IN_A_DECADE) {
        long window = factor * decade;
        double minimum = over(runs, run -> run.minimumUtilisation(window)).median();
        curve.add(new Times.Utilisation((double) window / NANOS_PER_MILLI, minimum));
        if (window >= longest) {
          return curve;
        }
      }
    }
  }

  private static Spread over(List<Timeline> runs, ToDoubleFunction<Timeline> quantity) {
    return Spread.of(runs.stream().mapToDouble(quantity).toArray());
  }
}
