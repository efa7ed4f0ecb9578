package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.AfterAllCollectors;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.ModelGraphSide;
import io.jvmmemory.benchmarks.harness.PlainGraphSide;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.thread.JvmThread;
import org.jspecify.annotations.Nullable;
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
  /** What stays free in eden, for whatever JMH allocates before the timed region. */
  private static final int SLACK_BYTES = 32 << 10;

  /** Without TLABs eden's usage is exact. They play no part in the collection itself. */
  @Benchmark
  @Fork(value = 1, jvmArgsAppend = "-XX:-UseTLAB")
  public byte[] baseline(Plain plain) {
    long before = plain.host.youngCollections();
    byte[] trigger = new byte[2 * SLACK_BYTES];
    Expect.equal(
        "young collections in the timed region", 1, plain.host.youngCollections() - before);
    return trigger;
  }

  @Benchmark
  public CollectionEvent model(EveryLayout model) {
    return model.collect();
  }

  @Benchmark
  public CollectionEvent modelAfterAllCollectors(DefaultLayout model, AfterAllCollectors history) {
    return model.collect();
  }

  private static int fillerLength(long freeBytes) {
    return Math.toIntExact(Math.max(0, freeBytes - SLACK_BYTES) / Long.BYTES);
  }

  /** Fills HotSpot's eden with a dead array. */
  public static class Plain extends PlainGraphSide {
    /** Volatile, so that the compiler has to allocate what is stored here. */
    volatile long @Nullable [] filler;

    @Override
    protected void afterBuilding() {
      filler = new long[fillerLength(host.edenFreeBytes())];
      filler = null;
    }
  }

  /** Fills the model's eden too, so that both sides start with caches as cold. */
  public abstract static class Model extends ModelGraphSide {
    @Override
    protected void afterBuilding() {
      try (JvmThread thread = jvm().newThread("filler")) {
        long free = jvm().heap().usage().get(0).largestFreeBytes();
        thread.raw().allocateArray(jvm().methodArea().load("[J"), fillerLength(free));
      }
    }

    CollectionEvent collect() {
      return expect(CollectionKind.YOUNG, jvm().heap().collectYoung());
    }
  }

  /** Each generational layout in turn. */
  public static class EveryLayout extends Model {
    @Param({"GENERATIONAL", "APPEL", "THREE_GENERATIONS", "OLD_MARK_SWEEP"})
    public CollectorChoice layout;

    @Override
    protected CollectorChoice collector() {
      return layout;
    }
  }

  /** The default layout, unless the command line names others. */
  public static class DefaultLayout extends Model {
    @Param("GENERATIONAL")
    public CollectorChoice layout;

    @Override
    protected CollectorChoice collector() {
      return layout;
    }
  }
}
