package io.jvmmemory.lab.results;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How long the repeats of a run took on the host. A pause is one collection.
 *
 * @param runMillis the run with its pauses, without creating the heap
 * @param totalPauseMillis the time that a run spent in pauses
 * @param allocatedBytesPerSecond the throughput of the median run
 * @param pauses quantiles of the pauses of all repeats together, from the 0th percentile to the
 *     100th; empty if there was no pause
 * @param utilisation the curve of minimum mutator utilisation, from a window of 0.1 ms to the first
 *     that covers a whole run
 * @param overhead how much longer the median run took than on {@code no-op} in a heap that holds
 *     all its garbage, where 0.25 is a quarter; null if that was not measured
 */
public record Times(
    Spread runMillis,
    Spread totalPauseMillis,
    double allocatedBytesPerSecond,
    List<Quantile> pauses,
    List<Utilisation> utilisation,
    @Nullable Double overhead) {
  /**
   * A point of the distribution of pauses.
   *
   * @param percentile from 0 to 100
   * @param millis the shortest pause that at least this percentage of pauses do not exceed
   */
  public record Quantile(double percentile, double millis) {}

  /**
   * A point of the curve of minimum mutator utilisation.
   *
   * @param windowMillis the length of the window
   * @param minimum the least share of any such window that was free of pauses, from 0 to 1, as the
   *     median of the repeats
   */
  public record Utilisation(double windowMillis, double minimum) {}

  /** Copies the lists. */
  public Times {
    requireNonNull(runMillis, "runMillis is null");
    requireNonNull(totalPauseMillis, "totalPauseMillis is null");
    pauses = List.copyOf(pauses);
    utilisation = List.copyOf(utilisation);
  }

  /** Returns the pause at the first recorded percentile from this one up, or 0 if there is none. */
  public double pauseMillis(double percentile) {
    return pauses.stream()
        .filter(quantile -> quantile.percentile() >= percentile)
        .mapToDouble(Quantile::millis)
        .findFirst()
        .orElse(0);
  }

  /** Returns the utilisation in the longest recorded window up to this one, or else 0. */
  public double minimumUtilisation(double windowMillis) {
    return utilisation.stream()
        .filter(point -> point.windowMillis() <= windowMillis)
        .mapToDouble(Utilisation::minimum)
        .reduce(0, (shorter, longer) -> longer);
  }
}
