package io.jvmmemory.gc.generational;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Replays the allocations of small Java programs. Each expected sequence of collections, and each
 * size, was logged by OpenJDK 17.0.15 with {@code -XX:+UseSerialGC} and the same flags.
 */
@Tag("large-heap")
class SerialProgramsTest {
  private static final String HEAP = "-Xms100m -Xmx100m -Xmn40m";

  /** Starts as the programs do: with a full collection and a TLAB. */
  private static Script start(String flags) {
    Script script = new Script("-XX:+UseSerialGC " + flags);

    script.gc();
    script.discard(1, 0);
    return script;
  }

  @Test
  void requestBeyondTheHeap() {
    try (Script script = start(HEAP)) {
      for (int i = 0; i < 3; i++) {
        assertThatThrownBy(() -> script.bytes(Integer.MAX_VALUE - 2))
            .isInstanceOf(JvmOutOfMemoryException.class);
      }
      assertThat(script.collections())
          .isEqualTo("explicit young:15 full full young:15 full full young:15 full full");
    }
  }

  @Test
  void dynamicTenuring() {
    try (Script script =
        start("-Xms100m -Xmx100m -Xmn48m -XX:SurvivorRatio=4 -XX:TargetSurvivorRatio=62")) {
      script.discard(1, 7 * MB);
      for (int i = 0; i < 3; i++) {
        script.bytes(2 * MB);
        script.discard(4, 7 * MB);
      }
      script.discard(8, 7 * MB);
      assertThat(script.collections())
          .isEqualTo("explicit young:15 young:15 young:3 young:15 young:15");
    }
  }

  @Test
  void heapGrowth() {
    try (Script script = start("-Xms48m -Xmx192m")) {
      assertThat(script.usage("eden").committedBytes()).isEqualTo(13248 * KB);
      List<Handle> blocks = script.keep(10, 9 * MB);
      script.gc();
      blocks.forEach(Handle::release);
      int[][] oldEdenAndSurvivorKb = {
        {131072, 52480, 6528}, {121244, 48640, 6016}, {85856, 34368, 4288}, {32772, 13248, 1600}
      };
      for (int[] kb : oldEdenAndSurvivorKb) {
        script.gc();
        assertThat(script.usage("old").committedBytes()).isEqualTo((long) kb[0] * KB);
        assertThat(script.usage("eden").committedBytes()).isEqualTo((long) kb[1] * KB);
        assertThat(script.usage("survivor-0").committedBytes()).isEqualTo((long) kb[2] * KB);
      }
      assertThat(script.collections())
          .isEqualTo(
              "explicit young:15 young:15 young:15 young:15 full young:15 young:15 full explicit explicit explicit explicit explicit");
    }
  }

  @Test
  void heapSpaceRecovery() {
    try (Script script = start(HEAP)) {
      List<Handle> hoard = script.fill(7 * MB);
      assertThat(hoard).hasSize(12);
      hoard.forEach(Handle::release);
      script.bytes(45 * MB);
      assertThat(script.collections())
          .isEqualTo("explicit young:15 young:15 young-skipped full full full");
    }
  }

  @Test
  void maxTenuring() {
    try (Script script = start(HEAP + " -XX:MaxTenuringThreshold=3")) {
      Handle survivor = script.bytes(MB);
      script.discard(22, 7 * MB);
      assertThat(script.spaceOf(survivor)).isEqualTo("old");
      assertThat(script.collections())
          .isEqualTo("explicit young:3 young:3 young:3 young:3 young:3");
    }
  }

  @Test
  void prematurePromotion() {
    try (Script script = start(HEAP)) {
      Handle small = script.bytes(MB);
      List<Handle> large = script.keep(5, 7 * MB);
      assertThat(script.spaceOf(small)).startsWith("survivor");
      assertThat(large).map(script::spaceOf).containsExactly("old", "old", "old", "old", "eden");
      assertThat(script.collections()).isEqualTo("explicit young:15");
    }
  }

  @Test
  void pretenureThreshold() {
    try (Script script = start(HEAP + " -XX:PretenureSizeThreshold=8m")) {
      assertThat(script.spaceOf(script.bytes(11 * MB))).isEqualTo("old");
      script.discard(6, 7 * MB);
      script.discard(5, 11 * MB);
      assertThat(script.collections()).isEqualTo("explicit young:15 full");
    }
  }

  @Test
  void promotionFailure() {
    try (Script script = start("-Xms80m -Xmx80m -Xmn40m")) {
      List<Handle> stale = script.keep(4, 7 * MB);
      script.gc();
      stale.forEach(Handle::release);
      List<Handle> fresh = script.keep(4, 7 * MB);
      for (int i = 0; i < fresh.size(); i++) {
        fresh.get(i).setInt(7 * MB - 1, 20 + i);
      }
      script.bytes(7 * MB);
      assertThat(fresh).map(array -> array.getInt(7 * MB - 1)).containsExactly(20, 21, 22, 23);
      assertThat(script.collections()).isEqualTo("explicit explicit young-failed full");
    }
  }

  @Test
  void promotionGuarantee() {
    try (Script script = start("-Xms80m -Xmx80m -Xmn40m")) {
      List<Handle> batch = script.keep(4, 7 * MB);
      script.discard(1, 7 * MB);
      batch.subList(1, 4).forEach(Handle::release);
      script.discard(8, 7 * MB);
      assertThat(script.collections()).isEqualTo("explicit young:15 young-skipped full young:15");
    }
  }

  @Test
  void cyclicGarbage() {
    try (Script script = start(HEAP)) {
      Handle oldRing = script.ring(3);
      script.gc();
      Handle youngRing = script.ring(4);
      GlobalHandle weakOld = oldRing.newWeakGlobal();
      GlobalHandle weakYoung = youngRing.newWeakGlobal();
      oldRing.release();
      youngRing.release();
      script.discard(2, 9 * MB);
      assertThat(weakYoung.isCleared()).isTrue();
      assertThat(weakOld.isCleared()).isFalse();
      script.gc();
      assertThat(weakOld.isCleared()).isTrue();
      assertThat(script.collections()).isEqualTo("explicit explicit young:15 explicit");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "+, 4194296, true, eden", "+, 4194296, false, eden", "+, 4194304, true, old",
        "+, 4194304, false, eden",
    "-, 4194296, true, eden", "-, 4194296, false, eden", "-, 4194304, true, old",
        "-, 4194304, false, old"
  })
  void pretenuringSkipsEdenButNotANewTlab(
      String useTlab, int size, boolean afterSmallObject, String space) {
    try (Script script =
        start(HEAP + " -XX:PretenureSizeThreshold=4m -XX:" + useTlab + "UseTLAB")) {
      script.gc();
      script.discard(afterSmallObject ? 1 : 0, 0);
      assertThat(script.spaceOf(script.object(size))).isEqualTo(space);
    }
  }

  @ParameterizedTest
  @CsvSource({"5, 10 10 10 8", "0, 8 8 8 8"})
  void deadSpaceStaysUntilEveryFourthFullCollection(int deadRatio, String megabytesInOld) {
    try (Script script = start(HEAP + " -XX:MarkSweepDeadRatio=" + deadRatio)) {
      Handle first = script.bytes(2 * MB);
      script.gc();
      script.bytes(8 * MB);
      script.gc();
      script.gc();
      first.release();
      for (String megabytes : megabytesInOld.split(" ", -1)) {
        script.gc();
        assertThat(script.occupiedBytes("old") / MB).isEqualTo(Long.parseLong(megabytes));
        assertThat(script.usage("old").usedBytes() / MB).isEqualTo(8);
      }
    }
  }

  @Test
  void compactionLeavesOldAtTheFirstObjectThatDoesNotFit() {
    try (Script script = start(HEAP)) {
      List<Handle> kept =
          Stream.of(50, 3, 12, 2).map(megabytes -> script.bytes(megabytes * MB)).toList();
      script.gc();
      assertThat(kept).map(script::spaceOf).containsExactly("old", "old", "eden", "eden");
    }
  }

  @Test
  void tightHeapAllocatesInFromSpace() {
    try (Script script = start(HEAP)) {
      assertThat(script.fill(MB))
          .hasSize(93)
          .filteredOn(array -> script.spaceOf(array).startsWith("survivor"))
          .hasSize(3);
    }
  }

  @ParameterizedTest
  @CsvSource({"15, 15", "0, 0", "16, 40"})
  void thresholdIsTheNumberOfCollectionsSurvivedYoung(int threshold, int survivedYoungOfForty) {
    try (Script script = start(HEAP + " -XX:MaxTenuringThreshold=" + threshold)) {
      Handle kept = script.bytes(MB);
      for (int collection = 1; collection <= 40; collection++) {
        script.heap().collectYoung();
        assertThat(script.spaceOf(kept))
            .startsWith(collection <= survivedYoungOfForty ? "survivor" : "old");
      }
    }
  }
}
