package io.jvmmemory.lab.compare;

import io.jvmmemory.Jvm;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.heap.SpaceUsage;
import java.time.Duration;

/** Measures the {@link Cost} of what a new runtime does. */
public final class Meter {
  private final Heap heap;
  private final long startNanos = System.nanoTime();
  private Duration longestPause = Duration.ZERO;
  private double fragmentationSum;

  private Meter(Heap heap) {
    this.heap = heap;
  }

  /** Starts measuring a runtime that has not been used yet. */
  public static Meter start(Jvm jvm) {
    Meter meter = new Meter(jvm.heap());
    jvm.heap().addListener(meter::record);
    return meter;
  }

  /** Returns the cost so far. */
  public Cost read() {
    Duration time = Duration.ofNanos(System.nanoTime() - startNanos);
    HeapStatistics totals = heap.statistics();
    double fragmentation = fragmentationSum / (double) Math.max(1, totals.collections());
    return new Cost(time, longestPause, fragmentation, totals);
  }

  private void record(CollectionEvent event) {
    if (event.pause().compareTo(longestPause) > 0) {
      longestPause = event.pause();
    }
    long free = 0;
    long scattered = 0;
    for (SpaceUsage space : event.after()) {
      free += space.freeBytes();
      scattered += space.freeBytes() - space.largestFreeBytes();
    }
    fragmentationSum += (double) scattered / (double) Math.max(1, free);
  }
}
