package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.conformance.BuiltInConformanceTest.Subject;
import io.jvmmemory.testkit.ConformanceSuite;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The suite with many more programs than the everyday build has time for. {@code -Dsoak.operations}
 * sets their length for each collector, and {@code -Dsoak.collectors} lists the collectors.
 */
@Tag("acceptance")
class SoakTest {
  static Stream<Subject> subjects() {
    String names = System.getProperty("soak.collectors", "");
    List<String> chosen =
        Stream.of(names.split("[,\\s]+", -1))
            .filter(name -> !name.isEmpty())
            .map(name -> Installed.installed(name).name())
            .toList();
    return BuiltInConformanceTest.subjects()
        .filter(subject -> chosen.isEmpty() || chosen.contains(subject.collector().name()));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void soak(Subject subject) {
    long operations =
        Long.parseLong(System.getProperty("soak.operations", "100000000").replace("_", ""));
    long start = System.nanoTime();
    ConformanceSuite.Report report = subject.suite().withBudget(operations).run();
    System.out.printf(
        Locale.ROOT,
        "%s: %,d operations, %,d collections, %.1f s%n",
        subject,
        report.operations(),
        report.collections(),
        (System.nanoTime() - start) / 1e9);

    assertThat(report.operations()).isGreaterThanOrEqualTo(operations);
  }
}
