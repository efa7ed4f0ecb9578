package io.jvmmemory.lab.compare;

import io.jvmmemory.Jvm;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.lab.results.Counts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Measures the {@link Cost} of what a new runtime does. */
public final class Meter {
  private final Heap heap;
  private final Timeline timeline = new Timeline();
  private final List<Long> survivorBytesByAge = new ArrayList<>();
  private final long startNanos = System.nanoTime();
  private double fragmentationSum;
  private long peakSideTableBytes;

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
    Duration time = Duration.ofNanos(timeline().nanos());
    HeapStatistics totals = heap.statistics();
    Duration longestPause = Duration.ofNanos(timeline.pauseNanos().max().orElse(0));
    return new Cost(time, longestPause, fragmentation(totals), totals);
  }

  /** Returns the run's pauses, and ends it now. */
  Timeline timeline() {
    timeline.endAt(System.nanoTime() - startNanos);
    return timeline;
  }

  Counts counts() {
    HeapStatistics totals = heap.statistics();
    return new Counts(
        totals.allocatedBytes(),
        totals.collections(),
        totals.fullCollections(),
        totals.markedBytes(),
        totals.copiedBytes(),
        totals.promotedBytes(),
        (double) totals.markedBytes() / (double) Math.max(1, totals.allocatedBytes()),
        totals.barrierHits(),
        fragmentation(totals),
        Math.max(peakSideTableBytes, totals.sideTableBytes()),
        survivorBytesByAge);
  }

  private double fragmentation(HeapStatistics totals) {
    return fragmentationSum / (double) Math.max(1, totals.collections());
  }

  private void record(CollectionEvent event) {
    long end = System.nanoTime() - startNanos;
    timeline.addPause(end - event.pause().toNanos(), end);
    peakSideTableBytes = Math.max(peakSideTableBytes, heap.statistics().sideTableBytes());

    long free = 0;
    long scattered = 0;
    for (SpaceUsage space : event.after()) {
      free += space.freeBytes();
      scattered += space.freeBytes() - space.largestFreeBytes();
    }
    fragmentationSum += (double) scattered / (double) Math.max(1, free);

    for (int age = 0; age < event.bytesByAge().size(); age++) {
      if (age == survivorBytesByAge.size()) {
        survivorBytesByAge.add(0L);
      }
      survivorBytesByAge.set(age, survivorBytesByAge.get(age) + event.bytesByAge().get(age));
    }
  }
}
