package io.jvmmemory.lab.compare;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ComparisonTest {
  @Test
  void noticesChecksumsThatDiffer() {
    Workload dependsOnTheCollector =
        new Workload() {
          @Override
          public String name() {
            return "unfair";
          }

          @Override
          public long run(Jvm jvm) {
            return jvm.configuration().collector().name().length();
          }
        };
    assertThat(compare(dependsOnTheCollector).checksumsAgree()).isFalse();
    assertThat(compare(Workloads.longList(10, 1)).checksumsAgree()).isTrue();
  }

  @Test
  void measuresCopyingAndFragmentation() {
    Map<String, Outcome> outcomes = compare(Workloads.fragmenting(1_000, 30_000, 1)).outcomes();
    Cost sweeping = ((Outcome.Completed) outcomes.get("mark-sweep")).cost();
    Cost compacting = ((Outcome.Completed) outcomes.get("mark-compact")).cost();

    assertThat(sweeping.heap().copiedBytes()).isZero();
    assertThat(sweeping.fragmentation()).isBetween(0.5, 1.0);
    assertThat(compacting.heap().copiedBytes()).isPositive();
    assertThat(compacting.fragmentation()).isZero();
    assertThat(compacting.longestPause()).isPositive().isLessThan(compacting.heap().totalPause());
  }

  private static Comparison compare(Workload workload) {
    return Comparison.run(
        workload, Jvm.collectors(), gc -> Jvm.builder().flags("-Xmx2m").collector(gc));
  }
}
