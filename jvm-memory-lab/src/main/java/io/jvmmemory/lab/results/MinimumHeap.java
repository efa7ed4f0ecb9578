package io.jvmmemory.lab.results;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A heap in which a collector runs a workload, and just below which it does not.
 *
 * @param workload the workload's name
 * @param collector the collector's name
 * @param status {@link Status#OK}, or else why no heap was found
 * @param heapBytes the heap's size, or 0 if none was found
 * @param sideMetadataBytes what the collector's tables took beside that heap
 * @param message why none was found, or what failed in a smaller heap other than lack of memory
 */
public record MinimumHeap(
    String workload,
    String collector,
    Status status,
    long heapBytes,
    long sideMetadataBytes,
    @Nullable String message) {
  /** Refuses nulls. */
  public MinimumHeap {
    requireNonNull(workload, "workload is null");
    requireNonNull(collector, "collector is null");
    requireNonNull(status, "status is null");
  }
}
