package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.AfterAllCollectors;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Host;
import io.jvmmemory.benchmarks.harness.ModelGraphSide;
import io.jvmmemory.benchmarks.harness.PlainGraphSide;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.thread.JvmThread;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Param;

/**
 * Collects a full eden that holds the graph, with an empty old generation. The unit is one
 * survivor.
 *
 * <p>Java cannot ask for a young collection. So eden is filled to just short of its end outside the
 * timed region, and the baseline times one allocation that does not fit.
 */
public class YoungCollection extends Comparison {
  /** Without TLABs eden's usage is exact. They play no part in the collection itself. */
  @Benchmark
  @Fork(value = 1, jvmArgsAppend = "-XX:-UseTLAB")
  public byte[] baseline(Plain plain) {
    return plain.host.overflowEden();
  }

  @Benchmark
  public CollectionEvent model(Model model) {
    return model.collect();
  }

  @Benchmark
  public CollectionEvent modelAfterAllCollectors(Model model, AfterAllCollectors history) {
    return model.collect();
  }

  static void fillEden(Jvm jvm) {
    try (JvmThread thread = jvm.newThread("filler")) {
      long free = jvm.heap().usage().get(0).largestFreeBytes();
      thread.raw().allocateArray(jvm.methodArea().load("[J"), Host.fillerLength(free));
    }
  }

  /** Fills HotSpot's eden with a dead array. */
  public static class Plain extends PlainGraphSide {
    @Override
    protected void afterBuilding() {
      host.fillEden();
    }
  }

  /** Fills the model's eden too, so that both sides start with caches as cold. */
  public static class Model extends ModelGraphSide {
    @Param("GENERATIONAL")
    public CollectorChoice collector;

    @Override
    protected CollectorChoice collector() {
      return collector;
    }

    @Override
    protected void afterBuilding() {
      fillEden(jvm());
    }

    CollectionEvent collect() {
      return expect(CollectionKind.YOUNG, jvm().heap().collectYoung());
    }
  }
}
