package io.jvmmemory.heap;

import java.time.Duration;

/**
 * Totals since a runtime started.
 *
 * @param allocatedBytes the size of all objects ever allocated
 * @param peakUsedBytes the most that objects have taken at once, dead ones included: the highest
 *     {@link HeapUsage#usedBytes} at the start of a collection, or now
 * @param collections the number of collections of any kind
 * @param fullCollections how many of those were full
 * @param markedBytes the size of the objects that collections found alive, each time they did
 * @param copiedBytes the bytes that collections moved
 * @param promotedBytes the part of those that young collections moved to an older generation
 * @param barrierHits the reference stores that the collector's write barrier was shown
 * @param totalPause the real time spent in collections
 * @param sideTableBytes the host memory that the collector's side tables take now
 */
public record HeapStatistics(
    long allocatedBytes,
    long peakUsedBytes,
    long collections,
    long fullCollections,
    long markedBytes,
    long copiedBytes,
    long promotedBytes,
    long barrierHits,
    Duration totalPause,
    long sideTableBytes) {}
