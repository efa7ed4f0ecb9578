package io.jvmmemory.lab.compare;

import io.jvmmemory.heap.HeapStatistics;
import java.time.Duration;

/**
 * What a run cost.
 *
 * @param time the real time of the run, with its pauses and without creating the heap
 * @param longestPause the real time of the longest collection
 * @param fragmentation the share of free bytes outside their space's largest free block, from 0 to
 *     1, averaged over the ends of the collections
 * @param heap the heap's totals
 */
public record Cost(
    Duration time, Duration longestPause, double fragmentation, HeapStatistics heap) {}
