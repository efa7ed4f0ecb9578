package io.jvmmemory.gc.garbagefirst;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.garbagefirst.RegionScript.REGION;
import static io.jvmmemory.gc.garbagefirst.RegionScript.regionOf;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Marking cycles, and the mixed collections that follow them. */
class MarkingAndMixingTest {
  @Test
  void aCycleFreesDeadRegionsAndBuriesDeadObjectsWithoutCopying() {
    try (RegionScript g1 = new RegionScript("")) {
      List<Handle> old = g1.oldRegions(20);
      old.subList(16 * 17 + 15, old.size()).forEach(Handle::release);
      g1.script.object(3 * REGION).release();
      g1.script.object(2 * REGION);
      g1.phases.clear();

      g1.finishCycle();

      assertThat(String.join(" ", g1.phases))
          .isEqualTo("initial-mark mark mark mark mark mark remark cleanup scrub");
      assertThat(g1.used("humongous")).isEqualTo(2 * REGION);
      assertThat(g1.used("old")).isEqualTo(18 * REGION - KB);
      assertThat(g1.script.usage("old").wastedBytes()).isEqualTo(KB);
      assertThat(g1.heap.statistics().copiedBytes()).isEqualTo(20 * REGION);
    }
  }

  @Test
  void whatWasAliveAtTheSnapshotOrCameLaterOutlastsTheCycle() {
    try (RegionScript g1 = new RegionScript("")) {
      Handle holder = g1.script.references(REGION);
      Handle hidden = g1.script.object(KB);
      holder.set(REGION - 1, hidden);
      hidden.release();
      g1.heap.collectYoung();

      g1.heap.collectStep();
      holder.set(REGION - 1, null);
      Handle promoted = g1.script.object(2 * KB);
      g1.heap.collectYoung();
      promoted.release();
      g1.finishCycle();
      assertThat(g1.used("old")).isEqualTo(3 * KB);

      g1.finishCycle();
      assertThat(g1.used("old")).isZero();
    }
  }

  @Test
  void aCycleClearsOldWeakReferencesUnlessTheyAreReadMeanwhile() {
    try (RegionScript g1 = new RegionScript("")) {
      References references = g1.script.referenceObjects();
      List<Handle> referents = g1.script.keep(2, 8);
      List<Handle> weak =
          referents.stream()
              .map(each -> references.newReference(ReferenceKind.WEAK, each, null))
              .toList();
      g1.heap.collectYoung();
      referents.forEach(Handle::release);

      g1.heap.collectStep();
      assertThat(references.get(weak.get(0))).isNotNull();
      g1.finishCycle();

      assertThat(weak).map(references::isCleared).containsExactly(false, true);
    }
  }

  @Test
  void aDeadOldObjectNoLongerKeepsAYoungOne() {
    try (RegionScript g1 = new RegionScript("")) {
      Handle holder = g1.oldRegions(1).get(3);
      Handle young = g1.script.object(KB);
      holder.set(0, young);
      holder.release();
      young.release();

      g1.finishCycle();

      assertThat(g1.heap.collectYoung().survivors()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"85, 0, 13", "50, 0, 7", "85, 1, 9", "85, 5, 1"})
  void aMixedCollectionTakesTheEmptiestRegions(int livePercent, int wastePercent, int taken) {
    try (RegionScript g1 =
        new RegionScript(
            "-Xmx2m -XX:G1MixedGCLiveThresholdPercent="
                + livePercent
                + " -XX:G1HeapWastePercent="
                + wastePercent)) {
      // Region i keeps i + 1 of its objects, and the last, which is still open, all of them.
      List<Handle> old = g1.oldRegions(16);
      for (int i = 0; i < 15; i++) {
        old.subList(16 * i + i + 1, 16 * i + 16).forEach(Handle::release);
      }
      g1.finishCycle();

      CollectionEvent event = g1.heap.collectYoung();

      assertThat(event.kind()).isEqualTo(CollectionKind.MIXED);
      assertThat(IntStream.range(0, 16).filter(i -> regionOf(old.get(16 * i)) != i))
          .containsExactlyElementsOf(IntStream.range(0, taken).boxed().toList());
      assertThat(event.copiedBytes()).isEqualTo(taken * (taken + 1L) / 2 * KB);
      assertThat(event.promotedBytes()).isZero();
      assertThat(g1.heap.collectYoung().kind()).isEqualTo(CollectionKind.YOUNG);
    }
  }

  @Test
  void referencesIntoACandidateAreRememberedWheneverTheyWereStored() {
    try (RegionScript g1 =
        new RegionScript("-XX:G1HeapWastePercent=0 -XX:MaxTenuringThreshold=1")) {
      List<Handle> old = g1.oldRegions(3);
      g1.heap.collect();
      old.sort(Comparator.comparingLong(Handle::address));
      Handle target = old.get(0);
      old.subList(1, 16).forEach(Handle::release);
      Handle holder = old.get(20);
      Handle wide = g1.script.references(REGION);
      holder.set(0, target);
      wide.set(REGION - 1, target);
      g1.finishCycle();
      holder.set(1, target);
      holder.copyElements(0, holder, 2, 2);

      assertThat(g1.heap.collectYoung().kind()).isEqualTo(CollectionKind.MIXED);

      assertThat(regionOf(target)).isNotZero();
      assertThat(g1.script.spaceOf(target)).isEqualTo("old");
      assertThat(IntStream.range(0, 4)).allMatch(i -> target.isSameObject(holder.get(i)));
      assertThat(target.isSameObject(wide.get(REGION - 1))).isTrue();
    }
  }

  @Test
  void aRegionThatIsTooPopularLosesItsSetAndStays() {
    try (RegionScript g1 = new RegionScript("-XX:G1HeapWastePercent=0")) {
      List<Handle> old = g1.oldRegions(3);
      old.subList(1, 31).forEach(Handle::release);
      Handle fans = g1.script.references(100_000);
      for (int i = 0; i < fans.length(); i++) {
        fans.set(i, old.get(0));
      }
      long bytesAtRest = g1.heap.statistics().sideTableBytes();
      g1.finishCycle();
      assertThat(g1.heap.statistics().sideTableBytes()).isLessThan(bytesAtRest + KB);

      g1.heap.collectYoung();

      assertThat(regionOf(requireNonNull(fans.get(0)))).isZero();
      assertThat(regionOf(old.get(31))).isNotEqualTo(1);
    }
  }

  @Test
  void aFullCollectionAbandonsTheCycleAndGivesItsTablesBack() {
    try (RegionScript g1 = new RegionScript("-XX:G1HeapWastePercent=0")) {
      long bytesAtRest = g1.heap.statistics().sideTableBytes();
      List<Handle> old = g1.oldRegions(3);
      old.get(40).set(0, old.get(0));
      old.subList(1, 16).forEach(Handle::release);
      g1.finishCycle();
      assertThat(g1.heap.statistics().sideTableBytes()).isGreaterThan(bytesAtRest);
      g1.heap.collectStep();

      g1.heap.collect();

      assertThat(g1.heap.statistics().sideTableBytes()).isEqualTo(bytesAtRest);
      g1.phases.clear();
      g1.heap.collectStep();
      assertThat(g1.phases).containsExactly("initial-mark");
    }
  }
}
