package io.jvmmemory.lab.results;

import java.util.List;

/**
 * What a run did, which is the same on every host.
 *
 * @param allocatedBytes the size of all objects allocated
 * @param collections collections of any kind, each step of an incremental one included
 * @param fullCollections how many of those were full
 * @param markedBytes the size of the objects that collections found alive, each time they did
 * @param copiedBytes the bytes that collections moved
 * @param promotedBytes the part of those that young collections moved to an older generation
 * @param markConsRatio the bytes marked for each byte allocated
 * @param barrierHits the reference stores that the write barrier was shown
 * @param fragmentation the share of free bytes outside their space's largest free block, from 0 to
 *     1, averaged over the ends of the collections
 * @param sideMetadataBytes the most that the collector's tables outside the heap took at the end of
 *     a collection or of the run
 * @param survivorBytesByAge at index N, the bytes that survived their Nth collection and stayed
 *     young, summed over the run
 */
public record Counts(
    long allocatedBytes,
    long collections,
    long fullCollections,
    long markedBytes,
    long copiedBytes,
    long promotedBytes,
    double markConsRatio,
    long barrierHits,
    double fragmentation,
    long sideMetadataBytes,
    List<Long> survivorBytesByAge) {
  /** Copies the list. */
  public Counts {
    survivorBytesByAge = List.copyOf(survivorBytesByAge);
  }
}
