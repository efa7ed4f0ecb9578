package io.jvmmemory.gc.generational;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.generational.SmallHeaps.leaveInOld;
import static io.jvmmemory.gc.generational.SmallHeaps.space;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.thread.Handle;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each of Serial's rules for allocating and collecting, on both sides of its boundary. */
class SerialPolicyTest {
  private static final String PROMOTE_AT_ONCE = "-XX:MaxTenuringThreshold=0";

  private static Script script(String flags) {
    return SmallHeaps.withOld(256, 256, flags);
  }

  @Test
  void pretenuringStartsAtTheThresholdAndSkipsTheYoungCollection() {
    try (Script script = script("-XX:PretenureSizeThreshold=8192")) {
      assertThat(script.spaceOf(script.object(8184))).isEqualTo("eden");
      assertThat(script.spaceOf(script.object(8192))).isEqualTo("old");
      leaveInOld(script, 0).release();
      assertThat(script.collections()).isEmpty();

      assertThat(script.spaceOf(script.object(8192))).isEqualTo("old");
      assertThat(script.collections()).isEqualTo("full");
    }
  }

  @Test
  void pretenuredObjectThatComesWithANewBufferStaysInEden() {
    try (Script script = script("-XX:PretenureSizeThreshold=8192 -XX:+UseTLAB")) {
      assertThat(script.spaceOf(script.object(8192))).isEqualTo("eden");
      assertThat(script.spaceOf(script.object(8192))).isEqualTo("old");
    }
  }

  @Test
  void onlyAnObjectLargerThanEdenGoesStraightToOld() {
    try (Script script = script("")) {
      script.discard(1, 0);
      assertThat(script.spaceOf(script.object(64 * KB + 8))).isEqualTo("old");
      assertThat(script.collections()).isEmpty();
      assertThat(script.spaceOf(script.object(64 * KB))).isEqualTo("eden");
      assertThat(script.collections()).isEqualTo("young:15");
    }
  }

  @ParameterizedTest
  @CsvSource({"10000, young:15", "9992, young:15 full"})
  void fullCollectionFollowsWhenOldHasUnderTenThousandBytesFree(int free, String collections) {
    try (Script script = script("")) {
      leaveInOld(script, free);
      script.discard(2, 40 * KB);
      assertThat(script.collections()).isEqualTo(collections);
    }
  }

  @ParameterizedTest
  @CsvSource({"8192, young:15", "8200, young:1"})
  void thresholdFallsWhenSurvivorsExceedTheirTarget(int size, String collections) {
    try (Script script = script("")) {
      script.object(size);
      script.heap().collectYoung();
      assertThat(script.collections()).isEqualTo(collections);
    }
  }

  /**
   * After 32K and 16K, the average is 24K and the deviation 4K. A third sample of nothing weighs
   * 33%, and leaves the deviation. From the tenth on, a sample weighs 10%.
   */
  @ParameterizedTest
  @CsvSource({
    "40, 40960",
    "32 16, 36864",
    "32 16 0, 28752",
    "32 16 24, 32808",
    "0 0 0 0 0 0 0 0 0 0 0 40, 15152"
  })
  void youngCollectionNeedsRoomForThePaddedAveragePromotion(String kilobytes, int padded) {
    int[] promotions = Stream.of(kilobytes.split(" ")).mapToInt(Integer::parseInt).toArray();
    assertThat(collectionsAfter(promotions, padded, 60 * KB)).isEqualTo("young:0");
    assertThat(collectionsAfter(promotions, padded - 8, 60 * KB)).startsWith("young-skipped ");
  }

  @Test
  void roomForAllThatIsYoungWillDoInstead() {
    assertThat(collectionsAfter(new int[] {40}, 20 * KB, 20 * KB)).isEqualTo("young:0");
    assertThat(collectionsAfter(new int[] {40}, 20 * KB, 20 * KB + 8)).startsWith("young-skipped ");
  }

  @Test
  void skippedCollectionCountsAsPromotingNothing() {
    try (Script script = script(PROMOTE_AT_ONCE)) {
      promote(script, 40);
      leaveInOld(script, 20 * KB);
      script.discard(3, 60 * KB);
      assertThat(script.collections()).isEqualTo("young-skipped full young:0");
    }
  }

  @Test
  void tightHeapTriesFromSpaceThenOldThenAFullCollectionAlone() {
    try (Script script = script(PROMOTE_AT_ONCE)) {
      promote(script, 40);
      leaveInOld(script, 4 * KB);
      Handle inEden = script.object(64 * KB);
      script.gc();

      assertThat(script.spaceOf(script.object(16 * KB))).startsWith("survivor");
      assertThat(script.spaceOf(script.object(4 * KB))).isEqualTo("old");
      inEden.release();
      assertThat(script.spaceOf(script.object(4 * KB))).isEqualTo("eden");
      assertThat(script.collections()).isEqualTo("explicit full");
    }
  }

  @Test
  void failedPromotionLeavesTheThresholdAndIsFollowedByAFullCollection() {
    try (Script script = script("")) {
      leaveInOld(script, 12 * KB);
      script.object(14 * KB);
      script.object(30 * KB);
      script.discard(1, 15 * KB);
      script.discard(1, 15 * KB);
      assertThat(script.collections()).isEqualTo("young-failed full");
      assertThat(script.usage("eden").usedBytes()).isEqualTo(59 * KB + 16);
    }
  }

  @Test
  void objectThatAFullCollectionLeavesYoungStartsAgeingAnew() {
    try (Script script = script("-XX:MaxTenuringThreshold=1")) {
      leaveInOld(script, 12 * KB);
      Handle object = script.object(14 * KB);
      script.heap().collectYoung();
      script.gc();
      assertThat(script.spaceOf(object)).isEqualTo("eden");
      script.heap().collectYoung();
      assertThat(script.spaceOf(object)).startsWith("survivor");
    }
  }

  /** 5% of 256K is 13,107 bytes. */
  @ParameterizedTest
  @CsvSource({"13104, 13104", "13112, 0"})
  void deadSpaceStaysUntilEveryFourthFullCollection(int size, int kept) {
    try (Script script = script("-XX:MarkSweepDeadRatio=5")) {
      Handle dead = script.object(size);
      script.object(16);
      script.gc();
      dead.release();
      script.gc();
      script.gc();
      assertThat(script.usage("old").wastedBytes()).isEqualTo(kept);
      script.gc();
      assertThat(script.usage("old").wastedBytes()).isZero();
    }
  }

  @Test
  void lastResortReclaimsDeadSpace() {
    try (Script script = script("-XX:MarkSweepDeadRatio=50")) {
      Handle dead = script.object(100 * KB);
      leaveInOld(script, 0);
      dead.release();
      assertThat(script.spaceOf(script.object(100 * KB))).isEqualTo("old");
      assertThat(script.collections()).isEqualTo("young:15 full full");
    }
  }

  @ParameterizedTest
  @CsvSource({"40, full full young", "80, full full young-failed full"})
  void lastResortPromotesIntoHoles(int youngKilobytes, String ending) {
    try (Script script =
        SmallHeaps.start(
            "-XX:OldCollector=mark-sweep",
            Generation.of(space("eden", 100, 100)),
            Generation.of(space("old", 256, 256)))) {
      Handle hole = script.object(50 * KB);
      script.gc();
      leaveInOld(script, 0);
      hole.release();
      script.object(youngKilobytes * KB);

      assertThatThrownBy(() -> script.object(101 * KB)).isInstanceOf(JvmOutOfMemoryException.class);
      assertThat(script.collections()).endsWith(ending);
    }
  }

  @Test
  void middleGenerationIsCollectedOnlyWhenItCannotTakeThePromotions() {
    try (Script script = threeGenerations()) {
      Handle first = script.object(64 * KB);
      script.heap().collectYoung();
      Handle second = script.object(64 * KB);
      script.heap().collectYoung();
      assertThat(Stream.of(first, second).map(script::spaceOf)).containsOnly("middle");

      script.object(16);
      script.heap().collectYoung();
      assertThat(Stream.of(first, second).map(script::spaceOf)).containsOnly("old");
    }
  }

  @Test
  void roomInTheMiddleGenerationMakesAYoungCollectionSafe() {
    try (Script script = threeGenerations()) {
      leaveInOld(script, 12 * KB);
      promote(script, 40);
      Handle object = script.object(60 * KB);
      script.heap().collectYoung();
      assertThat(script.collections()).isEqualTo("young");
      assertThat(script.spaceOf(object)).isEqualTo("middle");
    }
  }

  @Test
  void middleGenerationIsTheLastPlaceForAnObject() {
    try (Script script = threeGenerations()) {
      leaveInOld(script, 0);
      assertThat(script.spaceOf(script.object(100 * KB))).isEqualTo("middle");
      assertThat(script.collections()).isEqualTo("young full full");
      assertThatThrownBy(() -> script.object(100 * KB)).isInstanceOf(JvmOutOfMemoryException.class);
    }
  }

  @Test
  void promotionsFillOneHoleAfterAnother() {
    try (Script script = script(PROMOTE_AT_ONCE + " -XX:OldCollector=mark-sweep")) {
      List<Handle> row = script.keep(8, 3 * KB - 16);
      script.gc();
      IntStream.of(0, 2, 4, 6).forEach(i -> row.get(i).release());
      script.gc();
      script.keep(6, 2 * KB - 16);

      assertThat(script.heap().collectYoung().promotedBytes()).isEqualTo(12 * KB);
      assertThat(script.usage("old").freeBytes()).isEqualTo((256 - 24) * KB);
      assertThat(script.usage("old").largestFreeBytes()).isEqualTo((256 - 28) * KB);
    }
  }

  @Test
  void survivorSpaceThatAFullCollectionFillsBecomesFromSpace() {
    try (Script script = script("-XX:TargetSurvivorRatio=100")) {
      leaveInOld(script, 12 * KB);
      Handle survivor = script.object(14 * KB);
      script.heap().collectYoung();
      Handle inEden = script.object(64 * KB);
      script.heap().collectYoung();
      assertThat(script.collections()).startsWith("young:15 young-failed ");
      assertThat(script.spaceOf(survivor)).isEqualTo("survivor-0");
      inEden.release();
      survivor.release();

      assertThat(script.heap().collectYoung().kind()).isEqualTo(CollectionKind.YOUNG);
    }
  }

  private static Script threeGenerations() {
    return SmallHeaps.start(
        "",
        Generation.of(space("eden", 64, 64)),
        Generation.of(space("middle", 128, 128)),
        Generation.of(space("old", 256, 256)));
  }

  private static String collectionsAfter(int[] promotedKilobytes, int oldFree, int garbage) {
    try (Script script = script(PROMOTE_AT_ONCE)) {
      promote(script, promotedKilobytes);
      leaveInOld(script, oldFree);
      script.object(garbage).release();
      script.heap().collectYoung();
      return script.collections();
    }
  }

  private static void promote(Script script, int... kilobytes) {
    for (int size : kilobytes) {
      if (size > 0) {
        script.object(size * KB);
      }
      script.heap().collectYoung();
    }
    script.forgetCollections();
  }
}
