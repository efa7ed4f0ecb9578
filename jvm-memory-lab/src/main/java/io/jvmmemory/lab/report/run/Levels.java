package io.jvmmemory.lab.report.run;

import io.jvmmemory.Jvm;
import io.jvmmemory.heap.SpaceUsage;
import java.util.List;

/** How full each area is, in bytes. This is cheap to find out. */
record Levels(List<Long> spaces, long heap, long committed, long metadata, long direct) {
  static Levels of(Jvm jvm) {
    List<SpaceUsage> usage = jvm.heap().usage();
    return new Levels(
        usage.stream().map(SpaceUsage::usedBytes).toList(),
        usage.stream().mapToLong(SpaceUsage::usedBytes).sum(),
        usage.stream().mapToLong(SpaceUsage::committedBytes).sum(),
        jvm.metadata().usage().usedBytes(),
        jvm.directMemory().usedBytes());
  }
}
