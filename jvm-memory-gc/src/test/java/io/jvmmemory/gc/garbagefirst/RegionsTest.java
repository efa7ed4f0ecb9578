package io.jvmmemory.gc.garbagefirst;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static io.jvmmemory.gc.garbagefirst.RegionScript.REGION;
import static io.jvmmemory.gc.garbagefirst.RegionScript.regionOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.RegionGrid;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layout, allocation, and young and full collections. */
class RegionsTest {
  @ParameterizedTest
  @CsvSource({
    "-Xmx2m, 16384, 128",
    "-Xmx20m, 131072, 160",
    "-Xmx128m, 1048576, 128",
    "-Xmx2g, 1048576, 2048",
    "-Xmx3g, 2097152, 1536",
    "-Xmx8190m, 4194304, 2047",
    "-Xmx1t, 33554432, 32768",
    "-Xmx2m -XX:G1HeapRegionSize=512, 512, 4096",
    "-Xmx32m -XX:G1HeapRegionSize=512, 512, 65536",
    "-Xmx64m -XX:G1HeapRegionSize=32M, 33554432, 2"
  })
  void regionSizeFollowsTheHeapUnlessItIsGiven(String flags, long bytes, long count) {
    Configuration configuration = Jvm.builder().flags("-XX:+UseG1GC " + flags).configuration();

    assertThat(RegionGrid.of(configuration.geometry().spaces().get(0), configuration.options()))
        .isEqualTo(new RegionGrid(bytes, count));
    assertThat(configuration.notices()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "-XX:G1HeapRegionSize=3k, power of two",
    "-XX:G1HeapRegionSize=256, from 512",
    "-XX:G1HeapRegionSize=64m, to 32m",
    "-Xmx2m -XX:G1HeapRegionSize=2m, no room for two regions",
    "-Xmx34m -XX:G1HeapRegionSize=512, at most 65536"
  })
  void impossibleRegionsAreRefused(String flags, String reason) {
    assertThatThrownBy(Jvm.builder().flags("-XX:+UseG1GC " + flags)::configuration)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void onlyThisCollectorTakesRegions() {
    assertThatThrownBy(
            Jvm.builder().collector("garbage-first").layout(HeapLayout.hotSpot())::configuration)
        .hasMessageContaining("needs one generation of the form REGIONS");
    HeapLayout youngRegions =
        options ->
            HeapGeometry.of(
                HeapLayout.regions().geometry(options).generations().get(0),
                Generation.of(SpaceSize.fixed("old", MB)));
    assertThatThrownBy(Jvm.builder().collector("generational").layout(youngRegions)::configuration)
        .hasMessageContaining("not of REGIONS");
  }

  @Test
  void theSpacesShareOutTheHeap() {
    try (RegionScript g1 = new RegionScript("")) {
      g1.script.object(KB);
      g1.script.object(REGION + KB);

      assertThat(g1.script.usage("eden").committedBytes()).isEqualTo(63 * REGION);
      // The pools of HotSpot 17 report a maximum of -1 too, except for old.
      assertThat(g1.script.usage("eden").maxBytes()).isEqualTo(-1);
      assertThat(g1.heap.usage().subList(1, 4))
          .containsExactly(
              new SpaceUsage("survivor", 0, 0, 0, 0, -1),
              new SpaceUsage("humongous", REGION + KB, 0, 0, 2 * REGION, -1),
              new SpaceUsage("old", 0, 63 * REGION, 63 * REGION, 63 * REGION, 2 * MB));
    }
  }

  @Test
  void objectsAgeInSurvivorRegionsAndThenGrowOld() {
    try (RegionScript g1 = new RegionScript("-XX:MaxTenuringThreshold=2")) {
      Handle object = g1.script.object(KB);
      List<String> homes = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        homes.add(g1.script.spaceOf(object));
        g1.heap.collectYoung();
      }

      assertThat(homes).containsExactly("eden", "survivor", "survivor", "old");
      assertThat(g1.events).map(CollectionEvent::promotedBytes).containsExactly(0L, 0L, 1024L, 0L);
    }
  }

  @Test
  void survivorsThatOverflowArePromotedAndLowerTheThreshold() {
    try (RegionScript g1 = new RegionScript("-XX:MaxTenuringThreshold=15 -Xmn512k")) {
      g1.script.keep(24, KB - 16);
      assertThat(g1.heap.collectYoung().tenuringThreshold()).hasValue(15);
      g1.script.keep(100, KB - 16);

      assertThat(g1.heap.collectYoung().tenuringThreshold()).hasValue(2);
      assertThat(g1.used("survivor")).isEqualTo(3 * REGION);
      assertThat(g1.used("old")).isEqualTo(124 * KB - 3 * REGION);
    }
  }

  @Test
  void anObjectOfMoreThanHalfARegionHasItsOwnAndStaysThere() {
    try (RegionScript g1 = new RegionScript("")) {
      Handle half = g1.script.object(REGION / 2);
      Handle more = g1.script.references(REGION / 8 - 2);
      assertThat(List.of(half, more)).map(g1.script::spaceOf).containsExactly("eden", "humongous");
      long address = more.address();
      more.set(2000, half);
      half.release();

      g1.heap.collectYoung();

      assertThat(more.address()).isEqualTo(address);
      assertThat(g1.used("old")).isEqualTo(REGION / 2);
    }
  }

  @Test
  void aHumongousObjectDoesNotTakeTheCopyReserve() {
    try (RegionScript g1 = new RegionScript("")) {
      g1.script.discard(16 * 40, KB - 16);
      g1.script.object(30 * REGION);
      assertThat(g1.events).isEmpty();

      g1.script.object(30 * REGION);

      assertThat(g1.events).map(CollectionEvent::kind).containsExactly(CollectionKind.YOUNG);
    }
  }

  @Test
  void theProgramGoesOnAfterAnEvacuationFailure() {
    try (RegionScript g1 = new RegionScript("-Xmn1600k")) {
      Handle head = g1.script.references(252);
      for (int i = 0; i < 16 * 40; i++) {
        Handle next = g1.script.references(252);
        g1.script.discard(1, KB - 16);
        next.set(0, head);
        head.release();
        head = next;
      }

      List<Handle> more = g1.script.keep(16 * 8, KB - 16);

      assertThat(g1.heap.collectYoung().outcome()).isEqualTo(CollectionOutcome.PROMOTION_FAILED);

      assertThat(g1.used("old")).isEqualTo((16L * 40 + 1 + more.size()) * KB);
      assertThat(g1.script.usage("old").wastedBytes()).isPositive();
      g1.script.discard(2000, KB - 16);
      assertThat(g1.count(CollectionKind.YOUNG)).isGreaterThan(1);
      assertThat(g1.count(CollectionKind.FULL)).isZero();
    }
  }

  @Test
  void theLastResortSlidesHumongousObjectsTogether() {
    try (RegionScript g1 = new RegionScript("")) {
      List<Handle> objects = g1.script.keep(120, REGION - 16);
      for (int i = 0; i < objects.size(); i += 2) {
        objects.get(i).release();
        objects.get(i + 1).setInt(0, i);
      }

      assertThat(regionOf(g1.script.object(68 * REGION))).isEqualTo(60);

      assertThat(g1.phases).containsExactly("evacuate", "mark", "compact", "adjust roots", "move");
      for (int i = 0; i < objects.size(); i += 2) {
        assertThat(regionOf(objects.get(i + 1))).isEqualTo(i / 2);
        assertThat(objects.get(i + 1).getInt(0)).isEqualTo(i);
      }
    }
  }

  @Test
  void smallObjectsCanFillEveryRegion() {
    try (RegionScript g1 = new RegionScript("-XX:-VerifyAfterGC")) {
      assertThat(g1.script.fill(KB - 16)).hasSize(2 * MB / KB);
    }
  }
}
