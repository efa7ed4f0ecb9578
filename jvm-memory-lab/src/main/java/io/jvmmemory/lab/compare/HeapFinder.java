package io.jvmmemory.lab.compare;

import io.jvmmemory.lab.results.MinimumHeap;
import io.jvmmemory.lab.results.Status;
import java.util.Optional;

/**
 * Searches for the heap that a contestant needs. The sizes tried follow only from repeatable runs,
 * so every shard of a sweep finds the same.
 */
final class HeapFinder {
  private static final long FIRST_GUESS = 32L << 20;

  /** A minimum is found to the grain, or to one part in this many. */
  private static final int PRECISION = 64;

  /** The last heap that a search tried, the one before it or 0, and what happened in the last. */
  record Fit(long bytes, long tooSmall, Trial trial) {}

  private HeapFinder() {}

  /** Doubles a heap until the workload runs, or more would not help. */
  static Fit grow(Contestant contestant, long firstBytes) {
    long tooSmall = 0;
    for (long bytes = firstBytes; ; bytes = HeapSize.round(2 * bytes)) {
      Trial trial = contestant.runRepeatably(bytes);
      if (!(trial instanceof Trial.Failed failed && failed.wantsMoreHeap())
          || bytes == HeapSize.MAX_BYTES) {
        return new Fit(bytes, tooSmall, trial);
      }
      tooSmall = bytes;
    }
  }

  /**
   * Bisects to a heap in which the workload gives the checksum that it gives in a larger one. A
   * program that catches its own lack of memory does not count as running.
   *
   * @param bound gives up, with no result, once the minimum is known to be above this. The result
   *     does not otherwise depend on it.
   */
  static Optional<MinimumHeap> minimum(Contestant contestant, long bound) {
    String workload = contestant.workload().name();
    String collector = contestant.collector().name();
    Fit fit = grow(contestant, FIRST_GUESS);
    if (fit.trial() instanceof Trial.Failed failed) {
      return Optional.of(
          new MinimumHeap(workload, collector, failed.status(), 0, 0, failed.message()));
    }
    Trial.Completed best = (Trial.Completed) fit.trial();
    long running = fit.bytes();
    long failing = Math.max(fit.tooSmall(), HeapSize.MIN_BYTES - HeapSize.GRAIN);
    String fault = null;
    while (running - failing > Math.max(HeapSize.GRAIN, running / PRECISION)) {
      if (failing >= bound) {
        return Optional.empty();
      }
      long middle = HeapSize.round((failing + running) / 2);
      Trial trial = contestant.runRepeatably(middle);
      if (trial instanceof Trial.Completed completed && completed.checksum() == best.checksum()) {
        running = middle;
        best = completed;
        continue;
      }
      failing = middle;
      if (!(trial instanceof Trial.Failed failed)) {
        fault = "in " + middle + " bytes: another checksum";
      } else if (failed.status() == Status.FAILED) {
        fault = "in " + middle + " bytes: " + failed.message();
      }
    }
    long sideBytes = best.counts().sideMetadataBytes();
    return Optional.of(new MinimumHeap(workload, collector, Status.OK, running, sideBytes, fault));
  }
}
