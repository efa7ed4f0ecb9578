package io.jvmmemory.testkit;

import io.jvmmemory.collector.CollectorFactory;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Implement this in a test class, and JUnit 5 runs the {@link ConformanceSuite} on a collector.
 * Each check is a test, and one that does not apply is reported as skipped, with the reason.
 */
public interface CollectorConformance {
  /** Returns the collector under test. */
  CollectorFactory collector();

  /**
   * Returns the suite. Override this to add flags, layouts, invariants or operations, or to set the
   * seed.
   */
  default ConformanceSuite suite() {
    return ConformanceSuite.of(collector());
  }

  /** Returns the checks as tests. */
  @TestFactory
  default Stream<DynamicTest> conformance() {
    SuiteRun run = new SuiteRun(suite());
    return run.checks().stream()
        .map(
            check ->
                DynamicTest.dynamicTest(
                    check.name(),
                    () ->
                        run.perform(check)
                            .ifPresent(reason -> Assumptions.abort(check.name() + ": " + reason))));
  }
}
