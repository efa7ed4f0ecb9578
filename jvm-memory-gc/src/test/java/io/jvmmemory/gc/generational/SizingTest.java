package io.jvmmemory.gc.generational;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.generational.SmallHeaps.leaveInOld;
import static io.jvmmemory.gc.generational.SmallHeaps.space;
import static io.jvmmemory.gc.generational.SmallHeaps.young;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the generations grow and shrink. Sizes are in kilobytes. */
class SizingTest {
  private static final String NO_GROWTH = "-XX:MinHeapFreeRatio=0 ";

  /** At 50%, old wants twice what it holds, but makes no change of less than 192K. */
  @ParameterizedTest
  @CsvSource({"40, 480, 800", "50, 351, 512", "50, 352, 704", "50, 353, 708"})
  void oldGrowsUntilItsMinimumShareIsFree(int minFree, int used, int capacity) {
    try (Script script =
        SmallHeaps.withOld(512, 2048, "-XX:MaxHeapFreeRatio=100 -XX:MinHeapFreeRatio=" + minFree)) {
      leaveInOld(script, (512 - used) * KB);
      script.gc();
      assertThat(committed(script, "old")).isEqualTo(capacity);
    }
  }

  @ParameterizedTest
  @CsvSource({"129, 320", "201, 332"})
  void oldGrowsForARequestByWholePagesAndAtLeast192K(int request, int capacity) {
    try (Script script = SmallHeaps.withOld(128, 1024, NO_GROWTH)) {
      script.object(request * KB);
      assertThat(committed(script, "old")).isEqualTo(capacity);
      assertThat(script.collections()).isEqualTo("young:15 full");
    }
  }

  @Test
  void oldDoesNotGrowForWhatFitsExactly() {
    try (Script script = SmallHeaps.withOld(256, 1024, NO_GROWTH)) {
      int free = (int) script.usage("old").freeBytes();
      script.object(free).release();
      script.object(free);
      assertThat(committed(script, "old")).isEqualTo(256);
    }
  }

  @Test
  void consecutiveShrinksGiveUpMoreAndMoreOfTheExcess() {
    try (Script script = SmallHeaps.withOld(128, 4096, NO_GROWTH)) {
      script.object(3000 * KB).release();
      List<Long> capacities = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        script.gc();
        capacities.add(committed(script, "old"));
      }
      // 0% of 3000K, 10% of 3000K, 40% of 2700K, and the rest. HotSpot divides by 100 first, which
      // leaves a page.
      assertThat(capacities).containsExactly(3128L, 2828L, 1748L, 132L);
    }
  }

  @ParameterizedTest
  @CsvSource({"1924, 1860", "1916, 2044"})
  void oldMakesNoShrinkOfLessThan192K(int excess, int capacity) {
    try (Script script = SmallHeaps.withOld(128, 4096, NO_GROWTH)) {
      script.object(excess * KB).release();
      script.gc();
      script.gc();
      assertThat(committed(script, "old")).isEqualTo(capacity);
    }
  }

  /** Old starts full of garbage, or else of an object that stays. */
  @ParameterizedTest
  @CsvSource({"true, 256", "false, 448"})
  void growthForPromotionsBringsAFullCollectionThatTakesBackWhatItCan(
      boolean garbage, int capacity) {
    try (Script script = SmallHeaps.withOld(256, 1024, NO_GROWTH)) {
      Handle filler = leaveInOld(script, 0);
      if (garbage) {
        filler.release();
      }
      script.object(40 * KB);
      script.discard(1, 40 * KB);
      assertThat(script.collections()).isEqualTo("young:15 full");
      assertThat(committed(script, "old")).isEqualTo(capacity);
    }
  }

  /** Young wants half of old and 5320 bytes, rounded up to 64K. Each survivor gets a fifth. */
  @ParameterizedTest
  @CsvSource({
    "256, 192, 64",
    "1268, 384, 128",
    "1272, 448, 128",
    "1900, 576, 192",
    "2000, 640, 192",
    "2100, 576, 256",
    "2400, 640, 256"
  })
  void youngFollowsOld(int old, int eden, int survivor) {
    try (Script script =
        SmallHeaps.start(
            "-XX:SurvivorRatio=3",
            young(192, 640, 64, 256),
            Generation.of(space("old", old, old)))) {
      script.gc();
      assertThat(committed(script, "eden")).isEqualTo(eden);
      assertThat(committed(script, "survivor-0"))
          .isEqualTo(committed(script, "survivor-1"))
          .isEqualTo(survivor);
    }
  }

  @Test
  void youngWaitsForItsSurvivorSpacesToEmpty() {
    try (Script script =
        SmallHeaps.start(
            NO_GROWTH + "-XX:SurvivorRatio=3 -XX:MaxTenuringThreshold=1",
            young(192, 640, 64, 256),
            Generation.of(space("old", 256, 1268)))) {
      script.object(1000 * KB);
      Handle survivor = script.object(16);
      script.heap().collectYoung();
      assertThat(committed(script, "eden")).isEqualTo(192);

      survivor.release();
      script.heap().collectYoung();
      assertThat(committed(script, "eden")).isEqualTo(384);
    }
  }

  @Test
  void nurseryThatPromotionsHaveLeftAQuarterOfItsRoomCallsForAFullCollection() {
    try (Script script = elastic("")) {
      for (int size : new int[] {500, 250}) {
        script.object(size * KB);
        script.heap().collectYoung();
      }
      assertThat(committed(script, "nursery")).isEqualTo(137);
      script.object(30 * KB);
      script.discard(1, 120 * KB);
      assertThat(script.collections()).isEqualTo("young young young full");
    }
  }

  @Test
  void nurseryTakesHalfOfWhatAWaitingObjectLeaves() {
    try (Script script = elastic("")) {
      assertThat(script.spaceOf(script.object(800 * KB))).isEqualTo("old");
      assertThat(committed(script, "nursery")).isEqualTo(112);
    }
  }

  @Test
  void nurseryKeepsItsSizeForAnObjectThatFitsNowhere() {
    try (Script script = elastic("")) {
      long before = committed(script, "nursery");
      assertThatThrownBy(() -> script.object(1025 * KB))
          .isInstanceOf(JvmOutOfMemoryException.class);
      assertThat(committed(script, "nursery")).isEqualTo(before);
    }
  }

  @Test
  void oldNeverShrinksIfAllOfItMayBeFree() {
    try (Script script = SmallHeaps.withOld(128, 4096, NO_GROWTH + "-XX:MaxHeapFreeRatio=100")) {
      script.object(3000 * KB).release();
      script.gc();
      script.gc();
      assertThat(committed(script, "old")).isEqualTo(3128);
    }
  }

  @Test
  void youngShrinksWithOldOnceEdenIsEmpty() {
    try (Script script =
        SmallHeaps.start(
            NO_GROWTH + "-XX:SurvivorRatio=3",
            young(192, 640, 64, 256),
            Generation.of(space("old", 256, 1268)))) {
      Handle large = script.object(1000 * KB);
      script.gc();
      assertThat(committed(script, "eden")).isEqualTo(384);

      large.release();
      for (int i = 0; i < 4; i++) {
        script.gc();
      }
      assertThat(committed(script, "eden")).isEqualTo(192);
    }
  }

  @Test
  void oldGenerationTakesBackTheNurseryToCompact() {
    try (Script script = elastic("-XX:PretenureSizeThreshold=400k")) {
      script.object(400 * KB);
      script.object(300 * KB);
      script.gc();
      assertThat(script.usage("old").usedBytes()).isEqualTo(700 * KB);
    }
  }

  @Test
  void barrierFollowsTheStartOfTheNursery() {
    try (Script script = elastic("")) {
      script.object(800 * KB);
      Handle holder = script.references(1);
      script.heap().collectYoung();
      Handle child = script.object(KB);
      holder.set(0, child);
      child.release();

      assertThat(script.heap().collectYoung().promotedBytes()).isEqualTo(KB);
    }
  }

  private static Script elastic(String flags) {
    return SmallHeaps.start(
        flags,
        new Generation("young", Generation.Form.ELASTIC, List.of(space("nursery", 512, 512))),
        Generation.of(space("old", 512, 1024)));
  }

  private static long committed(Script script, String space) {
    return script.usage(space).committedBytes() / KB;
  }
}
