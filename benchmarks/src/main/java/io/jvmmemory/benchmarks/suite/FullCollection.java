package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.AfterAllCollectors;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.ModelGraphSide;
import io.jvmmemory.benchmarks.harness.PlainGraphSide;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Collects a whole heap with dead objects among the live. The unit is one live object. */
public class FullCollection extends Comparison {
  @Benchmark
  public void baseline(PlainGraphSide plain) {
    plain.host.collectFully();
  }

  @Benchmark
  public CollectionEvent model(EveryCollector model) {
    return collect(model);
  }

  @Benchmark
  public CollectionEvent modelAfterAllCollectors(
      DefaultCollector model, AfterAllCollectors history) {
    return collect(model);
  }

  private static CollectionEvent collect(ModelGraphSide model) {
    return model.expect(CollectionKind.FULL, model.jvm().heap().collect());
  }

  /** Each collector that has a target. */
  public static class EveryCollector extends ModelGraphSide {
    // The others collect while the graph is built, so there would be no garbage left to time.
    @Param({"GENERATIONAL", "EXAMPLE", "MARK_SWEEP", "COPYING", "MARK_COMPACT", "IMMIX"})
    public CollectorChoice collector;

    @Override
    protected CollectorChoice collector() {
      return collector;
    }
  }

  /** The default collector, unless the command line names others. */
  public static class DefaultCollector extends ModelGraphSide {
    @Param("GENERATIONAL")
    public CollectorChoice collector;

    @Override
    protected CollectorChoice collector() {
      return collector;
    }
  }
}
