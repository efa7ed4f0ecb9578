package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.ModelGraphSide;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.Heap;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Collects an eden that holds the graph, with {@code parallel} on two threads and with {@code
 * generational}. The baseline is {@code parallel} on one thread. The unit is one live object.
 */
public class ParallelCollection extends Comparison {
  @Benchmark
  public CollectionEvent baseline(OneThread model) {
    return model.collect();
  }

  @Benchmark
  public CollectionEvent twoThreads(TwoThreads model) {
    return model.collect();
  }

  @Benchmark
  public CollectionEvent generational(Serial model) {
    return model.collect();
  }

  /** Each kind of collection in turn. */
  public abstract static class Model extends ModelGraphSide {
    @Param({"FULL", "YOUNG"})
    public CollectionKind kind;

    CollectionEvent collect() {
      Heap heap = jvm().heap();
      return expect(kind, kind == CollectionKind.YOUNG ? heap.collectYoung() : heap.collect());
    }
  }

  public static class OneThread extends Model {
    @Override
    protected CollectorChoice collector() {
      return CollectorChoice.PARALLEL_ONE_THREAD;
    }
  }

  public static class TwoThreads extends Model {
    @Override
    protected CollectorChoice collector() {
      return CollectorChoice.PARALLEL;
    }
  }

  public static class Serial extends Model {
    @Override
    protected CollectorChoice collector() {
      return CollectorChoice.GENERATIONAL;
    }
  }
}
