package io.jvmmemory.benchmarks.pauses;

import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.CollectionOutcome;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;

/** Times every collection and step. Those within one turn of the program count as one pause. */
final class PauseLog implements CollectionListener {
  /**
   * One pause.
   *
   * @param kind that of its last collection
   * @param nanos the time that passed
   * @param cpuNanos the part of it in which the host ran this thread
   */
  record Entry(CollectionKind kind, long nanos, long cpuNanos) {}

  private static final long HOST_GARBAGE_BYTES = 256L << 20;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final List<GarbageCollectorMXBean> hostCollectors =
      ManagementFactory.getGarbageCollectorMXBeans();
  private final LongSupplier turn;
  private final List<Entry> entries = new ArrayList<>();
  private long lastTurn = -1;
  private long startNanos;
  private long startCpuNanos;
  private long hostCollectionsAtStart;
  private long hostCollections;
  private long hostBytesLimit;
  private int cycles;
  private int fullCollections;

  PauseLog(LongSupplier turn) {
    this.turn = turn;
  }

  @Override
  public void collectionStarted(CollectionKind kind, CollectionCause cause) {
    if (turn.getAsLong() != lastTurn) {
      collectHostIfDue();
      hostCollectionsAtStart = countHostCollections();
      startCpuNanos = threads.getCurrentThreadCpuTime();
      startNanos = System.nanoTime();
    }
  }

  @Override
  public void collectionFinished(CollectionEvent event) {
    Entry entry =
        new Entry(
            event.kind(),
            System.nanoTime() - startNanos,
            threads.getCurrentThreadCpuTime() - startCpuNanos);
    if (turn.getAsLong() == lastTurn) {
      entries.remove(entries.size() - 1);
    }
    entries.add(entry);
    lastTurn = turn.getAsLong();
    long hostCollectionsNow = countHostCollections();
    hostCollections += hostCollectionsNow - hostCollectionsAtStart;
    hostCollectionsAtStart = hostCollectionsNow;
    if (event.kind() == CollectionKind.FULL) {
      fullCollections++;
      cycles++;
    } else if (event.kind() == CollectionKind.INCREMENT
        && event.outcome() == CollectionOutcome.COMPLETED) {
      cycles++;
    }
  }

  List<Entry> shortestFirst() {
    return entries.stream().sorted(Comparator.comparingLong(Entry::nanos)).toList();
  }

  /** Returns how often the old generation was collected, in steps or at once. */
  int cycles() {
    return cycles;
  }

  int fullCollections() {
    return fullCollections;
  }

  /** Returns how many of the host's own collections fell inside a pause, and lengthened it. */
  long hostCollections() {
    return hostCollections;
  }

  /** Empties the host's young generation between pauses, so that it does not fill up in one. */
  private void collectHostIfDue() {
    Runtime host = Runtime.getRuntime();
    if (host.totalMemory() - host.freeMemory() > hostBytesLimit) {
      System.gc();
      hostBytesLimit = host.totalMemory() - host.freeMemory() + HOST_GARBAGE_BYTES;
    }
  }

  private long countHostCollections() {
    return hostCollectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
  }
}
