package io.jvmmemory.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each program in {@code guests} prints and exits as it does on the JVM that runs the tests. */
class AgreesWithJavaTest {
  private static final Sources GUESTS = Sources.in("guests");

  /** {@code -Dguests=REGEX} picks some. */
  static List<String> programs() {
    String wanted = System.getProperty("guests", ".*");
    return GUESTS.names().stream().filter(name -> name.matches(wanted)).toList();
  }

  @ParameterizedTest
  @MethodSource("programs")
  void byDefault(String name) throws IOException {
    agrees(name, "");
  }

  /** A native method that keeps a raw reference past a safepoint fails here. */
  @Tag("acceptance")
  @ParameterizedTest
  @MethodSource("programs")
  void underStress(String name) throws IOException {
    agrees(name, "-XX:StressGCInterval=" + Integer.getInteger("stress", 37));
  }

  static Stream<String> collectors() {
    return Jvm.collectors().stream()
        .map(CollectorFactory::name)
        .filter(name -> !name.equals("no-op"));
  }

  @Tag("acceptance")
  @ParameterizedTest
  @MethodSource("collectors")
  void referencesOnEveryCollector(String collector) throws IOException {
    String name = "Reachability";
    Jvm.Builder runtime = Jvm.builder().flags(GUESTS.flags(name)).collector(collector);

    assertThat(Output.ofModel(GUESTS.interpreter(name), runtime))
        .isEqualTo(Output.ofJava(GUESTS.classes().toString(), name, GUESTS.flags(name)));
  }

  @Tag("acceptance")
  @ParameterizedTest
  @ValueSource(strings = {"Concurrency", "ThreadLife"})
  void underOtherSeeds(String name) throws IOException {
    Output expected = Output.ofJava(GUESTS.classes().toString(), name, List.of());
    for (long seed = 1; seed <= 10; seed++) {
      assertThat(Output.ofModel(GUESTS.interpreter(name).seed(seed), Jvm.builder()))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
  }

  private static void agrees(String name, String moreFlags) throws IOException {
    List<String> flags = GUESTS.flags(name);
    Output expected = Output.ofJava(GUESTS.classes().toString(), name, flags);
    Output actual =
        Output.ofModel(GUESTS.interpreter(name), Jvm.builder().flags(flags).flags(moreFlags));

    assertThat(expected.out() + expected.err()).isNotBlank();
    assertThat(actual.err()).isEqualTo(expected.err());
    assertThat(actual.out()).isEqualTo(expected.out());
    assertThat(actual.exitCode()).isEqualTo(expected.exitCode());
  }
}
