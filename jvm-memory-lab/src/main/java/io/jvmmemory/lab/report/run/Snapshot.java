package io.jvmmemory.lab.report.run;

import io.jvmmemory.Jvm;
import java.util.List;

/** A walk of the whole heap, and a look at what is outside it. */
record Snapshot(List<SpaceWalk> spaces, OffHeap offHeap) {
  static Snapshot of(Jvm jvm) {
    return new Snapshot(
        jvm.heap().usage().stream().map(space -> SpaceWalk.of(jvm.heap(), space)).toList(),
        OffHeap.of(jvm));
  }

  /** Returns the work that this took, in objects and loaders. */
  long visits() {
    return offHeap.loaderCount() + spaces.stream().mapToLong(SpaceWalk::visits).sum();
  }
}
