package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.AfterAllCollectors;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.ModelGraphSide;
import io.jvmmemory.benchmarks.harness.PlainGraphSide;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Collects a whole heap in which every other object is dead. The unit is one live object. */
public class FullCollection extends Comparison {
  @Benchmark
  public void baseline(PlainGraphSide plain) {
    long before = plain.host.fullCollections();
    System.gc();
    Expect.equal("full collections in the timed region", 1, plain.host.fullCollections() - before);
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

  /** Each collector and layout in turn. */
  public static class EveryCollector extends ModelGraphSide {
    // The others collect while the graph is built, so there would be no garbage left to time.
    @Param({
      "GENERATIONAL",
      "APPEL",
      "THREE_GENERATIONS",
      "OLD_MARK_SWEEP",
      "MARK_SWEEP",
      "COPYING",
      "MARK_COMPACT",
      "IMMIX"
    })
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
