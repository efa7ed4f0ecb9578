package io.jvmmemory.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class RatioTableTest {
  @Test
  void setsEachResultAgainstTheBaselineOfItsClassAndParameters() {
    List<Measurement> results =
        List.of(
            result("Young", "baseline", Map.of("shape", "LIST"), 7),
            result("Full", "baseline", Map.of("shape", "TREE"), 40),
            result("Full", "baseline", Map.of("shape", "LIST"), 200),
            result("Full", "model", Map.of("shape", "LIST", "collector", "COPYING"), 50),
            result("Full", "model", Map.of("shape", "WIDE"), 5));

    assertThat(RatioTable.format(results))
        .isEqualTo(
            """
        | Benchmark | Parameters | Model ns | Baseline ns | Model / baseline |
        | --- | --- | ---: | ---: | ---: |
        | Full.model | collector=COPYING, shape=LIST | 50.00 | 200 | 0.25 |
        | Full.model | shape=WIDE | 5.00 | - | - |
        """);
  }

  @Test
  void showsErrorsAndHostBytesWhereMeasured() {
    List<Measurement> results =
        List.of(
            new Measurement(
                "Allocation", "baseline", Map.of(), 4, 0.25, Map.of(Measurement.HOST_BYTES, 32.0)),
            new Measurement(
                "Allocation", "raw", Map.of(), 6, 0.5, Map.of(Measurement.HOST_BYTES, 0.0)));

    assertThat(RatioTable.format(results))
        .endsWith("| Allocation.raw |  | 6.00 +/- 0.50 | 4.00 +/- 0.25 | 1.50 | 0.00 | 32.00 |\n");
  }

  @Test
  void sumsUpEachTargetWithinItsOwnRun() {
    Map<String, String> copying = Map.of("collector", "COPYING", "shape", "TREE");
    List<List<Measurement>> runs =
        List.of(
            List.of(
                result("FullCollection", "baseline", Map.of("shape", "TREE"), 100),
                result("FullCollection", "model", copying, 20),
                result(
                    "FullCollection",
                    "model",
                    Map.of("collector", "EXAMPLE", "shape", "TREE"),
                    30)),
            List.of(
                result("FullCollection", "baseline", Map.of("shape", "TREE"), 10),
                result("FullCollection", "model", copying, 8)));

    assertThat(TargetTable.format(Targets.ALL, runs).lines().skip(2))
        .containsExactly(
            "| Full collection, `copying` | 2 | 0.40 | 0.80 | 0.50 | 1 | collector=COPYING, shape=TREE |",
            "| The example collector, against `copying` | 1 | 1.50 | 1.50 | 1.30 | 0 |  |");
  }

  private static Measurement result(
      String comparison, String method, Map<String, String> parameters, double nanos) {
    return new Measurement(
        comparison, method, new TreeMap<>(parameters), nanos, Double.NaN, Map.of());
  }
}
