package io.jvmmemory.impl.observe;

import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/** The readings of one memory pool. Any host thread may use it. */
final class Pool {
  private final String name;
  private final MemoryType type;
  private final boolean young;
  private final long initialBytes;
  private MemoryUsage usage;
  private MemoryUsage peak;
  private MemoryUsage afterCollection;

  /** One reading of a pool, whose maximum is -1 if it has none. */
  record Reading(String name, MemoryType type, boolean young, Occupancy occupancy, long maxBytes) {}

  Pool(Reading first, long initialBytes) {
    name = first.name();
    type = first.type();
    young = first.young();
    this.initialBytes = initialBytes;
    usage = usageOf(initialBytes, first.occupancy(), first.maxBytes());
    peak = usage;
    afterCollection = usageOf(initialBytes, new Occupancy(0, 0), first.maxBytes());
  }

  /** Keeps used within committed within the maximum, which a space that borrows may not. */
  static MemoryUsage usageOf(long initialBytes, Occupancy now, long maxBytes) {
    long committed = Math.max(now.usedBytes(), now.committedBytes());
    long max = maxBytes < 0 ? -1 : Math.max(committed, maxBytes);
    return new MemoryUsage(initialBytes, now.usedBytes(), committed, max);
  }

  String name() {
    return name;
  }

  MemoryType type() {
    return type;
  }

  boolean isYoung() {
    return young;
  }

  synchronized void record(Reading reading) {
    usage = usageOf(initialBytes, reading.occupancy(), reading.maxBytes());
    Occupancy highest =
        new Occupancy(
            Math.max(peak.getUsed(), usage.getUsed()),
            Math.max(peak.getCommitted(), usage.getCommitted()));
    peak = usageOf(initialBytes, highest, reading.maxBytes());
  }

  synchronized void collected() {
    afterCollection = usage;
  }

  synchronized void resetPeak() {
    peak = usage;
  }

  synchronized MemoryUsage usage() {
    return usage;
  }

  synchronized MemoryUsage peak() {
    return peak;
  }

  synchronized MemoryUsage afterCollection() {
    return afterCollection;
  }
}
