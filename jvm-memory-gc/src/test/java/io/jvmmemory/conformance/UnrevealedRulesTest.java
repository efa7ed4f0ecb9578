package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.testkit.ConformanceSuite;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule that cannot bind a collector is reported as skipped, not as passed. */
class UnrevealedRulesTest {
  @ParameterizedTest
  @CsvSource({
    "copying, AGES EDGES_ARE_REMEMBERED NO_STALE_ENTRIES TRICOLOUR",
    "generational, TRICOLOUR",
    "garbage-first, ''"
  })
  void followsWhatTheCollectorReveals(String collector, String rules) {
    Map<String, String> skipped = ConformanceSuite.of(collector).withBudget(1).run().skipped();

    assertThat(
            skipped.entrySet().stream()
                .filter(check -> check.getValue().startsWith("Collector.inspection() reveals no"))
                .map(check -> check.getKey().replace("invariant ", ""))
                .collect(Collectors.joining(" ")))
        .isEqualTo(rules);
  }
}
