package io.jvmmemory.lab.cli;

import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.lab.compare.Cost;
import java.time.Duration;
import java.util.List;

/** A {@link Cost} as the commands print it. The components are the names in JSON. */
record CostReport(
    double timeMillis,
    long collections,
    long fullCollections,
    double totalPauseMillis,
    double longestPauseMillis,
    long allocatedBytes,
    long copiedBytes,
    long promotedBytes,
    double fragmentation) {
  static final List<String> HEADINGS =
      List.of("time", "collections", "full", "pauses", "longest", "copied", "fragmentation");

  static CostReport of(Cost cost) {
    HeapStatistics heap = cost.heap();
    return new CostReport(
        millis(cost.time()),
        heap.collections(),
        heap.fullCollections(),
        millis(heap.totalPause()),
        millis(cost.longestPause()),
        heap.allocatedBytes(),
        heap.copiedBytes(),
        heap.promotedBytes(),
        cost.fragmentation());
  }

  /** Returns the text under each of the {@link #HEADINGS}. */
  List<String> cells() {
    return List.of(
        Units.millis(timeMillis),
        Units.count(collections),
        Units.count(fullCollections),
        Units.millis(totalPauseMillis),
        Units.millis(longestPauseMillis),
        Units.bytes(copiedBytes),
        Units.percent(fragmentation));
  }

  private static double millis(Duration duration) {
    return (double) duration.toNanos() / 1e6;
  }
}
