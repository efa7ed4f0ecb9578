package io.jvmmemory.lab.compare;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** When one run was paused, in nanoseconds from its start. */
final class Timeline {
  private long[] starts = new long[64];

  /** At index N, the total length of the first N pauses. */
  private long[] pausedBefore = new long[starts.length + 1];

  private int pauses;
  private long nanos;

  /** Adds a pause that starts no earlier than the last one ended. */
  void addPause(long start, long end) {
    if (pauses == starts.length) {
      starts = Arrays.copyOf(starts, 2 * pauses);
      pausedBefore = Arrays.copyOf(pausedBefore, 2 * pauses + 1);
    }
    starts[pauses] = start;
    pausedBefore[pauses + 1] = pausedBefore[pauses] + end - start;
    pauses++;
  }

  void endAt(long end) {
    nanos = Math.max(1, end);
  }

  long nanos() {
    return nanos;
  }

  long totalPauseNanos() {
    return pausedBefore[pauses];
  }

  LongStream pauseNanos() {
    return IntStream.range(0, pauses).mapToLong(this::length);
  }

  /**
   * Returns the least share of any window within the run that is free of pauses (Cheng and
   * Blelloch, 2001). A window longer than the run is the whole run.
   */
  double minimumUtilisation(long windowNanos) {
    long window = Math.min(windowNanos, nanos);
    // Some worst window starts with a pause, or ends with the run: any other can slide to there
    // without losing paused time.
    long worst = 0;
    for (int i = 0; i < pauses; i++) {
      long from = Math.min(starts[i], nanos - window);
      worst = Math.max(worst, pausedUntil(from + window) - pausedUntil(from));
    }
    return (double) (window - worst) / (double) window;
  }

  private long pausedUntil(long time) {
    int found = Arrays.binarySearch(starts, 0, pauses, time);
    int last = found >= 0 ? found : -found - 2;
    return last < 0 ? 0 : pausedBefore[last] + Math.min(length(last), time - starts[last]);
  }

  private long length(int pause) {
    return pausedBefore[pause + 1] - pausedBefore[pause];
  }
}
