package io.jvmmemory.gc.generational;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GenerationalTest {
  private static Script script(HeapLayout layout, String flags) {
    return new Script(Jvm.builder().layout(layout).flags(flags));
  }

  @Test
  void edgeMadeByPromotionIsRemembered() {
    try (Script script = new Script("-Xmx8m -XX:MaxTenuringThreshold=2")) {
      Handle parent = script.references(1);
      script.heap().collectYoung();
      script.heap().collectYoung();
      storeNewChild(script, parent, 0);
      script.heap().collectYoung();
      assertThat(script.spaceOf(parent)).isEqualTo("old");
      script.heap().collectYoung();
      assertThat(script.spaceOf(parent.get(0))).startsWith("survivor");
      assertThat(parent.get(0).length()).isEqualTo(7);
    }
  }

  @Test
  void overlappingArrayCopyIsRemembered() {
    try (Script script = new Script("-Xmx8m")) {
      Handle array = script.references(300);
      script.gc();
      for (int i = 0; i < 100; i += 3) {
        storeNewChild(script, array, i);
      }
      array.copyElements(0, array, 77, 100);
      script.heap().collectYoung();
      for (int i = 0; i < 100; i += 3) {
        assertThat(script.spaceOf(array.get(77 + i))).startsWith("survivor");
        assertThat(array.get(77 + i).length()).isEqualTo(7 + i);
      }
    }
  }

  @Test
  void cardsAreRebuiltForWhatAFullCollectionLeavesYoung() {
    try (Script script = new Script("-Xmx16m -Xmn10m")) {
      Handle holder = script.references(1);
      script.bytes(5600 * KB);
      Handle child = script.bytes(900 * KB);
      holder.set(0, child);
      script.gc();
      assertThat(script.spaceOf(holder)).isEqualTo("old");
      assertThat(script.spaceOf(child)).isEqualTo("eden");
      child.release();
      script.heap().collectYoung();
      assertThat(script.spaceOf(holder.get(0))).startsWith("survivor");
      assertThat(holder.get(0).length()).isEqualTo(900 * KB);
    }
  }

  @Test
  void objectsPassThroughTheMiddleGeneration() {
    try (Script script = script(HeapLayout.generations(3), "-Xmx12m -XX:MaxTenuringThreshold=1")) {
      Handle kept = script.bytes(8);
      Set<String> visited = new LinkedHashSet<>();
      for (int i = 0; i < 100; i++) {
        Handle shortLived = script.bytes(MB);
        visited.add(script.spaceOf(kept).replaceAll("-[01]$", ""));
        script.heap().collectYoung();
        shortLived.release();
      }
      assertThat(visited)
          .containsExactly("eden", "survivor", "middle-1-eden", "middle-1-survivor", "old");
    }
  }

  @Test
  void elasticNurseryTakesHalfOfWhatIsFree() {
    try (Script script = script(HeapLayout.appel(), "-Xmx16m")) {
      assertThat(script.usage("nursery").committedBytes()).isEqualTo(8 * MB);
      Handle kept = script.bytes(4 * MB);
      script.heap().collectYoung();
      assertThat(script.usage("nursery").committedBytes()).isBetween(6L * MB - 4 * KB, 6L * MB);
      kept.release();
      script.gc();
      assertThat(script.usage("nursery").committedBytes()).isBetween(8L * MB - 4 * KB, 8L * MB);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mark-compact", "mark-sweep"})
  void elasticNurseryMakesWayForAnObjectOfNearlyTheWholeHeap(String oldCollector) {
    try (Script script = script(HeapLayout.appel(), "-Xmx16m -XX:OldCollector=" + oldCollector)) {
      assertThat(script.spaceOf(script.bytes(16 * MB - 8 * KB))).isEqualTo("old");
    }
  }

  @Test
  void sweptOldGenerationKeepsAddressesAndPromotesIntoHoles() {
    try (Script script =
        new Script("-Xmx8m -XX:OldCollector=mark-sweep -XX:MaxTenuringThreshold=0")) {
      List<Handle> arrays = script.keep(3, 100 * KB);
      script.gc();
      long hole = arrays.get(1).address();
      long last = arrays.get(2).address();
      arrays.get(1).release();
      script.gc();
      Handle promoted = script.bytes(100 * KB);
      script.heap().collectYoung();
      assertThat(arrays.get(2).address()).isEqualTo(last);
      assertThat(promoted.address()).isEqualTo(hole);
    }
  }

  @Test
  void lastResortEmptiesEdenIntoHoles() {
    try (Script script = new Script("-Xmx16m -Xmn5m -XX:OldCollector=mark-sweep")) {
      List<Handle> arrays = script.fill(64 * KB);
      for (int i = 0; i < arrays.size(); i += 2) {
        arrays.get(i).release();
      }
      assertThat(script.spaceOf(script.bytes(3900 * KB))).isEqualTo("eden");
    }
  }

  @Test
  void edenDoesNotGrowForARequest() {
    try (Script script = new Script("-Xms8m -Xmx64m -XX:NewSize=2m -XX:MaxNewSize=50m")) {
      assertThatThrownBy(() -> script.bytes(30 * MB)).isInstanceOf(JvmOutOfMemoryException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx8m, 0",
    "-Xmx8m -XX:+UseSerialGC, 448",
    "-Xmx8m -XX:+UseSerialGC -XX:StartUpReserve=0, 0",
    "-Xmx8m -XX:+UseSerialGC -XX:OldCollector=mark-sweep, 0",
    "-Xmx8m -XX:StartUpReserve=1m, 1024",
    "-Xms8m -Xmx8m -Xmn2m -XX:StartUpReserve=1g, 3072"
  })
  void startUpReserveOutlastsEveryCompaction(String flags, int kilobytes) {
    try (Script script = new Script(flags)) {
      assertThat(script.occupiedBytes("old")).isEqualTo((long) kilobytes * KB);
      script.fill(64 * KB).forEach(Handle::release);
      assertThatThrownBy(() -> script.bytes(9 * MB)).isInstanceOf(JvmOutOfMemoryException.class);
      assertThat(script.occupiedBytes("old") / KB).isEqualTo(kilobytes);
      assertThat(script.usage("old").usedBytes()).isLessThan(KB);
    }
  }

  @Test
  void startUpReserveIsRefusedForASweptOldGeneration() {
    assertThatThrownBy(() -> Jvm.create("-Xmx8m -XX:OldCollector=mark-sweep -XX:StartUpReserve=1m"))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("StartUpReserve needs OldCollector=mark-compact");
  }

  @Test
  void youngGenerationWithoutSurvivorSpacesPromotesAtOnce() {
    HeapLayout layout =
        options ->
            HeapGeometry.of(
                Generation.of(SpaceSize.fixed("young", MB)),
                Generation.of(SpaceSize.fixed("tenured", MB)));
    try (Script script = script(layout, "-Xmx2m")) {
      Handle kept = script.bytes(8);
      script.heap().collectYoung();
      assertThat(script.spaceOf(kept)).isEqualTo("tenured");
      assertThat(script.collections()).isEqualTo("young");
    }
  }

  @Test
  void contradictoryFreeRatiosAreRefused() {
    assertThatThrownBy(() -> Jvm.create("-Xmx2m -XX:MinHeapFreeRatio=80"))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(
            "MinHeapFreeRatio (80) must be less than or equal to MaxHeapFreeRatio (70)");
  }

  @Test
  void bufferShrinksForAThreadThatAllocatesLittle() {
    try (Jvm jvm = Jvm.create("-Xms40m -Xmx40m -Xmn20m")) {
      JvmClass bytes = jvm.methodArea().load("[B");
      HandleScope busy = jvm.newThread("busy").openScope();
      HandleScope quiet = jvm.newThread("quiet").openScope();
      for (int collection = 0; collection < 10; collection++) {
        for (int i = 0; i < 900; i++) {
          (i % 10 == 9 ? quiet : busy).allocateArray(bytes, 16 * KB).release();
        }
        jvm.heap().collectYoung();
      }
      long fiftieth = 16 * MB / 50;
      assertThat(nextBufferBytes(jvm, busy)).isBetween(fiftieth * 8 / 10, fiftieth * 9 / 10);
      assertThat(nextBufferBytes(jvm, quiet)).isBetween(fiftieth / 20, fiftieth / 8);
    }
  }

  private static long nextBufferBytes(Jvm jvm, HandleScope scope) {
    long free = jvm.heap().usage().get(0).freeBytes();
    scope.allocateArray(jvm.methodArea().load("[B"), 0);
    return free - jvm.heap().usage().get(0).freeBytes();
  }

  private static void storeNewChild(Script script, Handle parent, int index) {
    Handle child = script.bytes(7 + index);
    parent.set(index, child);
    child.release();
  }
}
