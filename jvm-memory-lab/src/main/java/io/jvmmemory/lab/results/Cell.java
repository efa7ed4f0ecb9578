package io.jvmmemory.lab.results;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * How one workload fared on one collector in one heap. The checksum, counts and times are there if
 * it ran to its end.
 *
 * @param workload the workload's name
 * @param collector the collector's name
 * @param heap the heap as the plan names it, such as {@code 1.5x}, {@code 64m} or {@code default}
 * @param heapBytes the maximum size of that heap, without side metadata; 0 for a multiple of a
 *     minimum that no collector has
 * @param status how it ended
 * @param message what went wrong, if it did not run to its end
 * @param checksum what the workload returned, in hexadecimal, since readers of JSON round a long
 * @param counts what it did
 * @param times how long it took
 */
public record Cell(
    String workload,
    String collector,
    String heap,
    long heapBytes,
    Status status,
    @Nullable String message,
    @Nullable String checksum,
    @Nullable Counts counts,
    @Nullable Times times) {
  /** Refuses measurements that do not go with the status. */
  public Cell {
    requireNonNull(workload, "workload is null");
    requireNonNull(collector, "collector is null");
    requireNonNull(heap, "heap is null");
    requireNonNull(status, "status is null");
    boolean ended = status == Status.OK || status == Status.WRONG_CHECKSUM;
    if (ended != (checksum != null) || ended != (counts != null) || ended != (times != null)) {
      throw new IllegalArgumentException(
          "a cell has a checksum, counts and times exactly if it ran to its end");
    }
  }

  /** Returns the place of this cell in its plan. */
  public Plan.Place place() {
    return new Plan.Place(workload, heap, collector);
  }

  Cell with(Status judged) {
    return new Cell(workload, collector, heap, heapBytes, judged, message, checksum, counts, times);
  }
}
