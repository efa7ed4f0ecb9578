package io.jvmmemory.gc;

import static io.jvmmemory.gc.Script.KB;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.Option;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the collectors promise and reveal, compared with what they do. */
class InspectionTest {
  private static final String GENERATIONS = "-Xms4m -Xmx4m -Xmn1m -XX:-UseTLAB ";

  private Collector collector;

  @ParameterizedTest
  @CsvSource({
    "mark-compact, -Xmx2m, 2048, 0",
    "copying, -Xmx2m, 1024, 0",
    "generational, -Xms8m -Xmx8m -Xmn1m -XX:MarkSweepDeadRatio=25, 7168, 1792",
    "generational, -Xms8m -Xmx8m -Xmn1m -XX:MarkSweepDeadRatio=0 -XX:StartUpReserve=1m, 6144, 1024"
  })
  void compactingCollectorAssuresAllThatIsNotAlive(
      String name, String flags, int kilobytes, int wasted) {
    try (Script script = inspected(name, flags + " -XX:-UseTLAB")) {
      script.object(100 * KB);
      script.gc();
      Handle garbage = script.object(KB);
      script.gc();
      garbage.release();

      long assured = 4 * headroom().assuredWords(1, 25 * KB);

      assertThat(assured).isEqualTo((kilobytes - 100L) * KB);
      assertThat(4 * headroom().wasteAfterFullCollection(1)).isEqualTo((long) wasted * KB);
      assertThat(headroom().wasteOfAllocation()).isZero();
      assertThat(script.object((int) assured).sizeBytes()).isEqualTo(assured);
    }
  }

  @Test
  void sweepingCollectorAssuresAnEqualShareAndWastesSlivers() {
    try (Script script = inspected("mark-sweep", "-Xmx2m -XX:-UseTLAB")) {
      List<Handle> quarters = script.fill(512 * KB - 16);
      quarters.get(0).release();
      quarters.get(2).release();
      assertThat(4 * headroom().assuredWords(3, 256 * KB)).isEqualTo(256 * KB);

      script.gc();
      assertThat(4 * headroom().assuredWords(2, 256 * KB)).isEqualTo(512 * KB);

      script.object(512 * KB - 8);
      assertThat(4L * headroom().wasteOfAllocation())
          .isEqualTo(script.usage("heap").wastedBytes())
          .isEqualTo(8);
      assertThat(4 * headroom().wasteAfterFullCollection(3)).isEqualTo(3 * 8);
    }
  }

  @ParameterizedTest
  @CsvSource({"SINGLE, 1152, 1152", "SINGLE, 1216, 1024", "ELASTIC, 2048, 2048"})
  void oldGenerationAssuresOnlyTheCapacityThatItCannotLose(
      Generation.Form young, int max, int assured) {
    HeapGeometry geometry =
        HeapGeometry.of(
            new Generation("young", young, List.of(SpaceSize.fixed("young", 1024 * KB))),
            Generation.of(new SpaceSize("old", 1024 * KB, (long) max * KB)));
    try (Script script =
        new Script(builder("generational", "-Xmx4m").layout(options -> geometry))) {
      assertThat(4 * headroom().assuredWords(0, 0)).isEqualTo((long) assured * KB);
      assertThat(script.object(assured * KB).sizeBytes()).isEqualTo((long) assured * KB);
    }
  }

  @Test
  void agesCountCollectionsUntilPromotion() {
    try (Script script = inspected("generational", GENERATIONS + "-XX:MaxTenuringThreshold=2")) {
      Inspection.Ages ages = collector.inspection().ages().orElseThrow();
      Handle object = script.object(16);
      List<String> history = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        history.add(ages.generationOf(address(object)) + ":" + ages.ageOf(address(object)));
        script.heap().collectYoung();
      }
      assertThat(history).containsExactly("0:0", "0:1", "0:2", "1:0");
      assertThat(List.of(ages.tenuringThreshold(0), ages.tenuringThreshold(1), ages.maxAge()))
          .containsExactly(2, 0, 15);
    }
  }

  @Test
  void rememberedSetHoldsTheOldSlotsThatReferToYoungObjects() {
    try (Script script = inspected("generational", GENERATIONS)) {
      Inspection.RememberedSet remembered = collector.inspection().rememberedSet().orElseThrow();
      Handle old = script.references(100);
      script.gc();
      Handle young = script.references(1);
      young.set(0, old);
      old.set(0, old);
      IntStream.of(1, 3, 99).forEach(index -> old.set(index, young));

      int elements = address(old) + Memory.ELEMENTS_WORD;
      assertThat(words(remembered)).containsExactly(elements + 1, elements + 3, elements + 99);
      assertThat(remembered.mustRemember(address(old), address(young))).isTrue();
      assertThat(remembered.mustRemember(address(young), address(old))).isFalse();
      assertThat(remembered.mustRemember(address(old), address(old))).isFalse();

      script.gc();
      assertThat(words(remembered)).isEmpty();
    }
  }

  private Inspection.Headroom headroom() {
    return collector.inspection().headroom().orElseThrow();
  }

  private Script inspected(String name, String flags) {
    return new Script(builder(name, flags));
  }

  private Jvm.Builder builder(String name, String flags) {
    CollectorFactory factory = Jvm.builder().collector(name).configuration().collector();
    return Jvm.builder()
        .flags(flags)
        .collector(
            new CollectorFactory() {
              @Override
              public String name() {
                return name;
              }

              @Override
              public Set<Capability> capabilities() {
                return factory.capabilities();
              }

              @Override
              public HeapLayout defaultLayout() {
                return factory.defaultLayout();
              }

              @Override
              public List<Option<?>> options() {
                return factory.options();
              }

              @Override
              public Collector create(CollectorContext context) {
                collector = factory.create(context);
                return collector;
              }
            });
  }

  private static List<Integer> words(Inspection.RememberedSet remembered) {
    List<Integer> words = new ArrayList<>();
    remembered.forEachEntry((start, end) -> IntStream.range(start, end).forEach(words::add));
    return words;
  }

  private static int address(Handle object) {
    return (int) (object.address() / Memory.WORD_BYTES);
  }
}
