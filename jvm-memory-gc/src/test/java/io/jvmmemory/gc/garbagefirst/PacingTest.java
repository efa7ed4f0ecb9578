package io.jvmmemory.gc.garbagefirst;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.thread.Handle;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the policy makes of the pause budget and the occupancy threshold. */
class PacingTest {
  @ParameterizedTest
  @CsvSource({"32, false", "33, true"})
  void markingStartsAboveTheOccupancyThreshold(int regions, boolean starts) {
    try (RegionScript g1 = new RegionScript("-XX:InitiatingHeapOccupancyPercent=25")) {
      g1.script.object(regions * RegionScript.REGION);

      g1.script.discard(8 * KB, KB);

      // A second cycle would find no more than the first.
      assertThat(g1.phases.stream().filter("initial-mark"::equals)).hasSize(starts ? 1 : 0);
      assertThat(g1.phases.contains("scrub")).isEqualTo(starts);
    }
  }

  @Test
  void edenIsAsLargeAsTheBudgetAllowsForWhatSurvives() {
    try (RegionScript g1 =
        new RegionScript("-Xmx16m -XX:G1HeapRegionSize=16k -XX:MaxGCPauseMillis=1")) {
      // A millisecond copies 100,000 words, which are 24 whole regions.
      assertThat(g1.script.usage("eden").committedBytes()).isEqualTo(24 * RegionScript.REGION);
      g1.script.discard(40 * KB, KB);
      assertThat(g1.script.usage("eden").committedBytes()).isEqualTo(195 * RegionScript.REGION);
      g1.heap.collectYoung();
      g1.oldRegions(100);
      assertThat(g1.script.usage("eden").committedBytes()).isEqualTo(24 * RegionScript.REGION);
    }
  }

  @Test
  void steadyChurnNeedsNoFullCollectionAndKeepsToTheBudget() {
    List<CollectionEvent> events = churn(1);

    assertThat(events)
        .map(CollectionEvent::kind)
        .contains(CollectionKind.MIXED)
        .doesNotContain(CollectionKind.FULL);
    assertThat(events)
        .map(CollectionEvent::outcome)
        .doesNotContain(CollectionOutcome.PROMOTION_FAILED);
    assertThat(mostCopied(events)).isBetween(200L * KB, 450L * KB);
    assertThat(mostCopied(churn(4))).isGreaterThan(MB);
    assertThat(churn(1))
        .map(CollectionEvent::toString)
        .isEqualTo(events.stream().map(CollectionEvent::toString).toList());
  }

  private static long mostCopied(List<CollectionEvent> events) {
    return events.stream().mapToLong(CollectionEvent::copiedBytes).max().orElseThrow();
  }

  /** Replaces objects at random, in a table of them that fills two fifths of the heap. */
  private static List<CollectionEvent> churn(int millis) {
    try (RegionScript g1 =
        new RegionScript(
            "-Xmx16m -XX:-VerifyAfterGC -XX:InitiatingHeapOccupancyPercent=45 -XX:MaxGCPauseMillis="
                + millis)) {
      Handle table = g1.script.references(25_000);
      Random random = new Random(1);
      for (int i = 0; i < 8 * table.length(); i++) {
        Handle object = g1.script.object(256);
        table.set(random.nextInt(table.length()), object);
        object.release();
      }
      return g1.events;
    }
  }
}
