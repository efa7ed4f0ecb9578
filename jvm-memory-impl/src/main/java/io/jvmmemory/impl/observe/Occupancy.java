package io.jvmmemory.impl.observe;

import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.metadata.MetadataUsage;

/** How full some part of memory is. */
record Occupancy(long usedBytes, long committedBytes) {
  static Occupancy of(SpaceUsage space) {
    return new Occupancy(space.usedBytes(), space.committedBytes());
  }

  static Occupancy of(MetadataUsage usage) {
    return new Occupancy(usage.usedBytes(), usage.committedBytes());
  }

  static Occupancy ofClassSpace(MetadataUsage usage) {
    return new Occupancy(usage.classSpaceUsedBytes(), usage.classSpaceCommittedBytes());
  }

  static Occupancy ofNonClass(MetadataUsage usage) {
    return new Occupancy(
        usage.usedBytes() - usage.classSpaceUsedBytes(),
        usage.committedBytes() - usage.classSpaceCommittedBytes());
  }

  long usedKb() {
    return usedBytes >> 10;
  }

  long committedKb() {
    return committedBytes >> 10;
  }

  /** Returns the form {@code Eden: 655K(32768K)->0K(32768K)}. */
  String changeTo(Occupancy after, String name) {
    return name + ": " + inKb() + "->" + after.inKb();
  }

  private String inKb() {
    return usedKb() + "K(" + committedKb() + "K)";
  }
}
