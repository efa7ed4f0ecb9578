package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import io.jvmmemory.testkit.ConformanceSuite;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule is reported as skipped if it never bound the collector, and only then. */
class UnrevealedRulesTest {
  @ParameterizedTest
  @CsvSource({
    "copying, AGES EDGES_ARE_REMEMBERED NO_STALE_ENTRIES TRICOLOUR MARKING_ENDS",
    "generational, TRICOLOUR MARKING_ENDS",
    "garbage-first, ''"
  })
  void followsWhatTheCollectorReveals(String collector, String rules) {
    Map<String, String> skipped = ConformanceSuite.of(collector).withBudget(1).run().skipped();

    assertThat(
            skipped.entrySet().stream()
                .filter(check -> check.getValue().endsWith("was empty at every collection"))
                .map(check -> check.getKey().replace("invariant ", ""))
                .collect(Collectors.joining(" ")))
        .isEqualTo(rules);
  }

  @Test
  void aRuleThatBindsOnlyInSomeRuntimesIsNotSkipped() {
    CollectorFactory shy =
        new Stranger("mark-sweep", context -> {}) {
          @Override
          public Set<Capability> capabilities(Options options) {
            return options.get(JvmOptions.USE_TLAB)
                ? capabilities()
                : Sets.union(capabilities(), Set.of(Capability.ORDER_PRESERVING));
          }

          @Override
          Inspection inspect(Collector collector, CollectorContext context) {
            return context.options().get(JvmOptions.USE_TLAB)
                ? super.inspect(collector, context)
                : new AllBlack(collector.inspection().headroom());
          }
        };

    assertThat(ConformanceSuite.of(shy).withBudget(3000).run().skipped())
        .containsKey("invariant AGES")
        .doesNotContainKeys("invariant ORDER_IS_KEPT", "invariant HEADROOM", "invariant TRICOLOUR");
  }

  private record AllBlack(Optional<Headroom> headroom) implements Inspection, Inspection.Marking {
    @Override
    public Optional<Marking> marking() {
      return Optional.of(this);
    }

    @Override
    public Tricolour invariant() {
      return Tricolour.STRONG;
    }

    @Override
    public Colour colourOf(int object) {
      return Colour.BLACK;
    }
  }
}
