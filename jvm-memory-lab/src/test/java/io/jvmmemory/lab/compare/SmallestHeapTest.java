package io.jvmmemory.lab.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import org.junit.jupiter.api.Test;

class SmallestHeapTest {
  @Test
  void compactionNeedsLessThanSweeping() {
    Workload workload = Workloads.fragmenting(5_000, 50_000, 1);

    assertThat(SmallestHeap.kilobytes(workload, "mark-compact"))
        .isGreaterThan(5_000 * 80 / 1024)
        .isLessThan(SmallestHeap.kilobytes(workload, "mark-sweep"));
  }
}
