package io.jvmmemory.conformance;

import static io.jvmmemory.conformance.Installed.installed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import io.jvmmemory.testkit.CollectorConformance;
import io.jvmmemory.testkit.ConformanceFailure;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.ConformanceSuite.Report;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

/** The suite adapts to a collector that it knows only by its factory. */
class ConformanceSuiteTest {
  private static final long BUDGET = 4000;

  private static ConformanceSuite brief(CollectorFactory collector) {
    return ConformanceSuite.of(collector).withBudget(BUDGET);
  }

  @Test
  void programsPutACollectorUnderPressure() {
    Report report = brief(installed("generational")).withBudget(5 * BUDGET).run();
    assertThat(report.operations()).isGreaterThanOrEqualTo(5 * BUDGET);
    assertThat(report.collections()).isGreaterThan(report.operations() / 30);
    assertThat(report.exhaustions()).isBetween(report.operations() / 1000, report.operations() / 3);
  }

  @Test
  void junitReportsWhatIsSkippedAndWhy() {
    CollectorConformance test = () -> installed("copying");
    Map<String, DynamicTest> tests =
        test.conformance().collect(Collectors.toMap(DynamicTest::getDisplayName, each -> each));
    Map.of(
            "invariant ADDRESSES_STAY", "the collector declares MOVING",
            "invariant ORDER_IS_KEPT", "the collector does not declare ORDER_PRESERVING",
            "programs on HeapLayout.hotSpot()", "needs one generation of the form SEMISPACES")
        .forEach(
            (name, reason) ->
                assertThatThrownBy(tests.get(name).getExecutable()::execute)
                    .isInstanceOf(TestAbortedException.class)
                    .hasMessageContaining(reason));
    assertThat(tests).doesNotContainKey("invariant COMPLETENESS");
  }

  @Test
  void tinyHeapsRespectABlockSizeThatIsAnOption() {
    Option<Long> block = Option.size("BlockSize", 4096);
    Set<Long> sizes = ConcurrentHashMap.newKeySet();
    CollectorFactory blocks =
        new Stranger("mark-sweep", context -> sizes.add(context.geometry().reservedBytes())) {
          @Override
          public List<Option<?>> options() {
            return List.of(block);
          }

          @Override
          public void validate(Options options, HeapGeometry geometry) {
            super.validate(options, geometry);
            if (geometry.reservedBytes() % options.get(block) != 0) {
              throw new ConfigurationException("not whole blocks");
            }
          }
        };
    brief(blocks).withFlags("-XX:BlockSize=32k").run();
    assertThat(sizes).allMatch(bytes -> bytes % 32_768 == 0).contains(32_768L);
  }

  @Test
  void aCollectorThatNeverCollectsConforms() {
    CollectorFactory idle =
        new Stranger("mark-compact", context -> {}) {
          @Override
          public Set<Capability> capabilities() {
            return Set.of();
          }

          @Override
          void collect(Collector collector, Pause pause) {
            pause.begin(CollectionKind.FULL).close();
          }
        };
    Report report = brief(idle).withBudget(5 * BUDGET).run();
    assertThat(report.skipped())
        .containsEntry("invariant COMPLETENESS", "the collector does not declare COMPLETE");
  }

  @Test
  void aScenarioFindsWhatNeedsHundredsOfCollections() {
    AtomicInteger collections = new AtomicInteger();
    CollectorFactory wraps =
        new Stranger("mark-sweep", context -> {}) {
          @Override
          public Collector create(CollectorContext context) {
            collections.set(0);
            return super.create(context);
          }

          @Override
          void collect(Collector collector, Pause pause) {
            if (collections.incrementAndGet() == 512) {
              pause.begin(CollectionKind.FULL).close();
            } else {
              collector.collect(pause);
            }
          }
        };
    ConformanceFailure failure =
        assertThrows(ConformanceFailure.class, brief(wraps).withBudget(1)::run);
    assertThat(failure.program()).isEmpty();
    assertThat(failure).hasMessageContaining("COMPLETENESS: garbage survived collection 512");
  }

  @Test
  void aSeedRepeatsARunAndCanComeFromAProperty() {
    ConformanceSuite suite = brief(installed("copying")).withInvariant(new NoObjectArrays());
    String seven = assertThrows(ConformanceFailure.class, suite.withSeed(7)::run).getMessage();
    String before = System.setProperty(ConformanceSuite.SEED_PROPERTY, " 7");
    try {
      assertThatThrownBy(suite::run).hasMessage(seven).hasMessageContaining("seed 7");
      System.setProperty(ConformanceSuite.SEED_PROPERTY, "seven");
      assertThatThrownBy(suite::run)
          .hasMessage("-Djvmmemory.seed must be a whole number, not 'seven'");
    } finally {
      System.getProperties().compute(ConformanceSuite.SEED_PROPERTY, (key, value) -> before);
    }
  }

  @Test
  void aWrongFlagOrLayoutIsAnErrorAndNoSkip() {
    ConformanceSuite suite = brief(installed("copying"));
    assertThatThrownBy(suite.withFlags("-XX:Nope=1")::run)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("Nope");
    assertThatThrownBy(suite.withLayout(HeapLayout.appel())::run)
        .hasMessageContaining("added layout 1: Collector 'copying' needs");
  }
}
