package io.jvmmemory.benchmarks.pauses;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.heap.CollectionKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class LongestPauseTest {
  @Test
  void everyIncrementalCollectorGetsARowAfterTheBaseline() {
    List<String> collectors = LongestPause.incrementalCollectors();

    List<String> rows = LongestPause.table(collectors, 32_000).lines().skip(2).toList();

    assertThat(rows.get(0)).startsWith("| mark-compact |");
    assertThat(rows.subList(1, rows.size()))
        .map(row -> row.substring(2, row.indexOf(" |")))
        .isEqualTo(collectors);
  }

  @Test
  void collectionsInOneTurnAreOnePause() {
    long[] turn = {0};
    PauseLog log = new PauseLog(() -> turn[0]);
    try (Jvm jvm = Jvm.create("-Xmx2m")) {
      jvm.heap().addListener(log);
      long nanos = jvm.heap().collect().pause().plus(jvm.heap().collect().pause()).toNanos();
      assertThat(log.shortestFirst()).hasSize(1).allMatch(pause -> pause.nanos() >= nanos);
      turn[0]++;
      jvm.heap().collectYoung();
    }

    assertThat(log.shortestFirst())
        .map(PauseLog.Entry::kind)
        .containsExactlyInAnyOrder(CollectionKind.FULL, CollectionKind.YOUNG);
    assertThat(log.fullCollections()).isEqualTo(2);
    assertThat(log.cycles()).isEqualTo(2);
  }
}
