package io.jvmmemory.conformance;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.Generation.Form;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import io.jvmmemory.testkit.CollectorConformance;
import io.jvmmemory.testkit.ConformanceSuite;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.TestFactory;

/** No installed collector, on any layout that it serves, loses, changes or leaks an object. */
class BuiltInConformanceTest {
  /** Flags that make a collector another algorithm. */
  private static final Map<String, String> VARIANTS =
      Map.of(
          "generational",
          "-XX:OldCollector=mark-sweep",
          "reference-counting",
          "-XX:-CollectCycles");

  /** Flags without which a collector would never leave its simplest path in tiny heaps. */
  private static final Map<String, String> SCALED_DOWN =
      Map.of("parallel", "-XX:ParallelGCThreshold=512 ");

  /** A collector with the flags to test it under. */
  record Subject(CollectorFactory collector, String flags) implements CollectorConformance {
    @Override
    public ConformanceSuite suite() {
      ConformanceSuite suite =
          ConformanceSuite.of(collector)
              .withFlags(SCALED_DOWN.getOrDefault(collector.name(), "") + flags);
      if (collector.name().equals("no-op")) {
        // Its heaps fill at once, and then every allocation costs two snapshots.
        return suite.withBudget(15_000);
      }
      return collector.name().equals("generational")
          ? suite.withLayout(BuiltInConformanceTest::largeSurvivors)
          : suite;
    }

    @Override
    public String toString() {
      return (collector.name() + " " + flags).strip();
    }
  }

  static Stream<Subject> subjects() {
    return Jvm.collectors().stream()
        .flatMap(
            collector ->
                Stream.concat(Stream.of(""), Stream.ofNullable(VARIANTS.get(collector.name())))
                    .map(flags -> new Subject(collector, flags)));
  }

  @TestFactory
  Stream<DynamicContainer> everyCollectorConforms() {
    return subjects()
        .map(
            subject ->
                DynamicContainer.dynamicContainer(subject.toString(), subject.conformance()));
  }

  /** Survivor spaces larger than eden, and an old space that must grow. */
  private static HeapGeometry largeSurvivors(Options options) {
    long unit = options.get(JvmOptions.MAX_HEAP_SIZE) / 2048;
    return HeapGeometry.of(
        new Generation(
            "young",
            Form.EDEN_AND_SURVIVORS,
            List.of(
                SpaceSize.fixed("crib", unit),
                SpaceSize.fixed("left", 2 * unit),
                SpaceSize.fixed("right", 2 * unit))),
        Generation.of(new SpaceSize("attic", unit, 16 * unit)));
  }
}
