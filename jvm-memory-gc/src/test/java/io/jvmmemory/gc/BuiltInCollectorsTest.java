package io.jvmmemory.gc;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.thread.Handle;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for all four collectors on shapes and layouts that random programs do not reach. */
class BuiltInCollectorsTest {
  static List<String> collectors() {
    return List.of("mark-sweep", "copying", "mark-compact", "generational");
  }

  @Tag("large-heap")
  @ParameterizedTest
  @MethodSource("collectors")
  void wideArrayOfListsSurvivesWithSmallSideTables(String collector) {
    try (Script script = new Script(Jvm.builder().collector(collector).flags("-Xmx32m"))) {
      long atStart = script.heap().statistics().sideTableBytes();
      Handle array = script.references(100_000);
      script.gc();
      for (int i = 0; i < array.length(); i++) {
        Handle head = script.references(1);
        Handle tail = script.bytes(i % 50);
        script.discard(1, 8);
        head.set(0, tail);
        array.set(i, head);
        head.release();
        tail.release();
      }
      script.heap().collectYoung();
      script.gc();
      assertThat(IntStream.range(0, array.length()))
          .allMatch(i -> array.get(i).get(0).length() == i % 50);
      assertThat(script.heap().statistics().sideTableBytes())
          .isEqualTo(atStart)
          .isLessThan(32 * MB / 10);
    }
  }

  @ParameterizedTest
  @CsvSource({"mark-sweep, SINGLE", "mark-compact, SINGLE", "copying, SEMISPACES"})
  void spacesGrowFromTheirInitialSizeToTheirMaximum(String collector, Generation.Form form) {
    List<SpaceSize> sizes =
        List.of(new SpaceSize("a", 64 * KB, MB), new SpaceSize("b", 64 * KB, MB));
    HeapLayout layout =
        options ->
            HeapGeometry.of(
                new Generation(
                    "heap", form, form == Generation.Form.SINGLE ? sizes.subList(0, 1) : sizes));
    try (Script script =
        new Script(
            Jvm.builder().collector(collector).layout(layout).flags("-Xmx2m -XX:-UseTLAB"))) {
      assertThat(script.usage("a").committedBytes()).isEqualTo(64 * KB);
      script.object(100 * KB);
      assertThat(script.usage("a").committedBytes()).isEqualTo(200 * KB);
      script.object(150 * KB);
      assertThat(script.usage("a").committedBytes()).isEqualTo(500 * KB);
      assertThat(script.fill(100 * KB)).hasSize(7);
    }
  }

  static Stream<Arguments> refusals() {
    Generation nursery =
        new Generation("nursery", Generation.Form.ELASTIC, List.of(SpaceSize.fixed("nursery", MB)));
    Generation halves =
        new Generation(
            "halves",
            Generation.Form.SEMISPACES,
            List.of(SpaceSize.fixed("x", MB), SpaceSize.fixed("y", MB)));
    Generation a = Generation.of(SpaceSize.fixed("a", MB));
    Generation b = Generation.of(SpaceSize.fixed("b", MB));
    return Stream.of(
        Arguments.of(
            "mark-sweep",
            HeapGeometry.of(a, b),
            "one generation of the form SINGLE, but the layout has 'a' (SINGLE), 'b' (SINGLE)"),
        Arguments.of("mark-compact", HeapGeometry.of(halves), "one generation of the form SINGLE"),
        Arguments.of("copying", HeapGeometry.of(a), "one generation of the form SEMISPACES"),
        Arguments.of("generational", HeapGeometry.of(a), "at least two generations"),
        Arguments.of(
            "generational", HeapGeometry.of(a, halves), "an oldest generation of the form SINGLE"),
        Arguments.of("generational", HeapGeometry.of(halves, a), "young generations with an eden"),
        Arguments.of(
            "generational",
            HeapGeometry.of(nursery, a, b),
            "an ELASTIC generation to borrow from the oldest"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void unsuitableLayoutIsRefusedWithTheReason(
      String collector, HeapGeometry geometry, String needs) {
    assertThatThrownBy(() -> Jvm.builder().collector(collector).layout(options -> geometry).build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("Collector '" + collector + "' needs " + needs);
  }

  @ParameterizedTest
  @CsvSource({
    "mark-sweep, -Xmx2m, mark sweep mark sweep",
    "mark-compact, -Xmx2m, mark compact adjust roots move mark compact adjust roots move",
    "copying, -Xmx2m, evacuate evacuate",
    "generational, -Xmx2m, evacuate mark compact adjust roots move",
    "generational, -Xmx2m -XX:OldCollector=mark-sweep, evacuate mark sweep compact adjust roots move"
  })
  void listenersHearThePhasesOfAYoungAndAFullCollection(
      String collector, String flags, String phases) {
    try (Script script = new Script(Jvm.builder().collector(collector).flags(flags))) {
      List<String> heard = script.listenToPhases();
      Handle dead = script.object(KB);
      script.heap().collectYoung();
      dead.release();

      assertThat(script.gc().freedBytes()).isEqualTo(KB);
      assertThat(String.join(" ", heard)).isEqualTo(phases);
    }
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void onlyCollectorsThatSaySoMoveObjects(String collector) {
    Jvm.Builder builder = Jvm.builder().collector(collector).flags("-Xmx2m");
    try (Script script = new Script(builder)) {
      script.discard(1, KB);
      Handle object = script.bytes(8);
      long address = object.address();
      script.gc();

      Set<Capability> declared = builder.configuration().capabilities();
      assertThat(declared).contains(Capability.COMPLETE);
      assertThat(declared.contains(Capability.MOVING)).isEqualTo(object.address() != address);
    }
  }
}
