package io.jvmmemory.impl.observe;

import io.jvmmemory.heap.Heap;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import javax.management.NotificationBroadcasterSupport;
import javax.management.ObjectName;

/** The memory as a whole. Clients may listen, as the interface promises, but hear nothing. */
final class MemoryBean extends NotificationBroadcasterSupport implements MemoryMXBean {
  private final ObjectName objectName;
  private final Monitor monitor;
  private final Heap heap;
  private final boolean verbose;

  MemoryBean(ObjectName objectName, Monitor monitor, Heap heap, boolean verbose) {
    this.objectName = objectName;
    this.monitor = monitor;
    this.heap = heap;
    this.verbose = verbose;
  }

  @Override
  public ObjectName getObjectName() {
    return objectName;
  }

  @Override
  public MemoryUsage getHeapMemoryUsage() {
    return monitor.totals().heap();
  }

  /** As in HotSpot, the class space counts both on its own and as a part of Metaspace. */
  @Override
  public MemoryUsage getNonHeapMemoryUsage() {
    monitor.refresh();
    long used = 0;
    long committed = 0;
    long max = 0;
    for (Pool pool : monitor.pools()) {
      if (pool.type() == MemoryType.NON_HEAP) {
        MemoryUsage usage = pool.usage();
        used += usage.getUsed();
        committed += usage.getCommitted();
        max = max < 0 || usage.getMax() < 0 ? -1 : max + usage.getMax();
      }
    }
    return Pool.usageOf(0, new Occupancy(used, committed), max);
  }

  @Override
  @SuppressWarnings("deprecation") // From JDK 18.
  public int getObjectPendingFinalizationCount() {
    return monitor.totals().awaitingFinalization();
  }

  @Override
  public boolean isVerbose() {
    return verbose;
  }

  @Override
  public void setVerbose(boolean value) {
    if (value != verbose) {
      throw new UnsupportedOperationException("Logging is set by -Xlog when the runtime is built");
    }
  }

  @Override
  public void gc() {
    heap.systemGc();
  }
}
