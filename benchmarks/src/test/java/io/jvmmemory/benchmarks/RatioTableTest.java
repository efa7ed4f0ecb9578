package io.jvmmemory.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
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
            new Measurement("Allocation", "baseline", Map.of(), 4, 0.25, OptionalDouble.of(32)),
            new Measurement("Allocation", "raw", Map.of(), 6, 0.5, OptionalDouble.of(0)));

    assertThat(RatioTable.format(results))
        .endsWith("| Allocation.raw |  | 6.00 +/- 0.50 | 4.00 +/- 0.25 | 1.50 | 0.00 | 32.00 |\n");
  }

  private static Measurement result(
      String comparison, String method, Map<String, String> parameters, double nanos) {
    return new Measurement(
        comparison, method, new TreeMap<>(parameters), nanos, Double.NaN, OptionalDouble.empty());
  }
}
