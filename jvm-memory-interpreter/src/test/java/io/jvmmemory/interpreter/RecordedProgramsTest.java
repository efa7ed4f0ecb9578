package io.jvmmemory.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The programs that were recorded on HotSpot 17 with the Serial collector. */
class RecordedProgramsTest {
  private static final Sources RECORDED = Sources.in("hotspot");

  /** Only this one allocates millions of objects. */
  private static final String LONG_RUNNING = "CollectionsWorkload";

  /** These print what Serial in particular does. */
  private static final Set<String> SERIAL_ONLY =
      Set.of(
          "CyclicGarbage",
          "ClassUnloading",
          "ReferenceStrengths",
          "HeapGrowth",
          "HeapSpaceRecovery");

  static Stream<Arguments> recordings() throws IOException {
    return Files.readAllLines(RECORDED.file("index", ".tsv")).stream()
        .skip(1)
        .map(row -> row.split("\t", -1))
        .map(row -> Arguments.of(row[0], row[1]));
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void printsAndCollectsAsRecorded(String name, String collections) throws IOException {
    List<String> seen = new ArrayList<>();

    Output output =
        Output.ofModel(
            RECORDED.interpreter(name),
            Jvm.builder().flags(RECORDED.flags(name)),
            execution -> execution.jvm().heap().addListener(event -> seen.add(nameOf(event))));

    assertThat(output).isEqualTo(recorded(name));
    if (!collections.equals("-")) {
      assertThat(String.join(" ", seen)).isEqualTo(collections);
    }
  }

  static Stream<String> general() {
    return RECORDED.names().stream().filter(name -> !SERIAL_ONLY.contains(name));
  }

  static Stream<Arguments> everyCollector() {
    return Jvm.collectors().stream()
        .map(CollectorFactory::name)
        .filter(collector -> !collector.equals("no-op"))
        .flatMap(collector -> general().map(name -> Arguments.of(name, collector)));
  }

  /** The acceptance run has every pair. Here each short program gets one collector. */
  static Stream<Arguments> someCollectors() {
    List<Arguments> all = everyCollector().toList();
    int programs = (int) general().count();
    return Stream.iterate(0, i -> i < programs, i -> i + 1)
        .map(i -> all.get(i * (programs + 1) % all.size()))
        .filter(pair -> !pair.get()[0].equals(LONG_RUNNING));
  }

  @ParameterizedTest
  @MethodSource("someCollectors")
  void printsTheSameOnAnotherCollector(String name, String collector) throws IOException {
    assertThat(run(name, collector, "")).isEqualTo(recorded(name));
  }

  @Tag("acceptance")
  @ParameterizedTest
  @MethodSource("everyCollector")
  void printsTheSameOnEveryCollectorAndUnderStress(String name, String collector)
      throws IOException {
    assertThat(run(name, collector, "")).isEqualTo(recorded(name));
    int interval = name.equals(LONG_RUNNING) ? 1009 : 7;
    assertThat(run(name, collector, "-XX:StressGCInterval=" + interval)).isEqualTo(recorded(name));
  }

  private static Output run(String name, String collector, String flags) throws IOException {
    String heap = name.equals(LONG_RUNNING) ? "-Xmx24m" : "-Xms160m -Xmx160m";
    return Output.ofModel(
        RECORDED.interpreter(name),
        Jvm.builder().flags(RECORDED.flags(name)).flags(heap).flags(flags).collector(collector));
  }

  private static Output recorded(String name) throws IOException {
    return new Output(Files.readString(RECORDED.file(name, ".out")), "", 0);
  }

  private static String nameOf(CollectionEvent event) {
    if (event.kind() == CollectionKind.YOUNG) {
      return switch (event.outcome()) {
        case SKIPPED -> "young-skipped";
        case PROMOTION_FAILED -> "young-failed";
        default -> "young:" + event.tenuringThreshold().orElseThrow();
      };
    }
    return switch (event.cause()) {
      case EXPLICIT -> "explicit";
      case METADATA_THRESHOLD -> "metadata";
      case METADATA_LAST_RESORT -> "metadata-soft";
      default -> "full";
    };
  }
}
