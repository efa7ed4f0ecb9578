package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.HeapSize;
import io.jvmmemory.benchmarks.work.Blueprint;
import io.jvmmemory.benchmarks.work.Graph;
import io.jvmmemory.benchmarks.work.ModelGraph;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.benchmarks.work.Shape;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionListener;
import java.lang.management.ManagementFactory;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What the host holds for a model JVM that builds and collects a scattered graph. The host's live
 * bytes are taken as each phase of the last collections starts and as they end, and the highest
 * counts. The time means nothing.
 */
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(value = 1, jvmArgsAppend = "-Xmx2g")
public class Footprint extends Comparison {
  private static final HeapSize HEAP = new HeapSize(768);
  private static final int OBJECTS = 3_000_000;
  private static final long ALLOWANCE_BYTES = 32 << 20;

  @Benchmark
  public void model(Choice choice, Counters counters) {
    Blueprint blueprint = new Blueprint(Shape.SCATTERED, OBJECTS, Blueprint.DEFAULT_LIVE_PERCENT);
    long before = hostLiveBytes();
    try (Jvm jvm = choice.collector.create(HEAP)) {
      Graph graph = new ModelGraph(jvm, NodeClass.define(jvm), blueprint);
      graph.build();
      Peak peak = new Peak();
      jvm.heap().addListener(peak);
      jvm.heap().collectYoung();
      jvm.heap().collect();
      Expect.equal("checksum of the graph", blueprint.checksum(), graph.checksum());
      counters.share =
          (double) (peak.bytes - before - ALLOWANCE_BYTES) / ((long) HEAP.megabytes() << 20);
    }
  }

  private static long hostLiveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  private static final class Peak implements CollectionListener {
    long bytes;

    @Override
    public void phaseStarted(String phase) {
      bytes = Math.max(bytes, hostLiveBytes());
    }

    @Override
    public void collectionFinished(CollectionEvent event) {
      phaseStarted("");
    }
  }

  /** The collector. */
  @State(Scope.Thread)
  public static class Choice {
    @Param({
      "GENERATIONAL",
      "MARK_SWEEP",
      "REFERENCE_COUNTING",
      "CONCURRENT_MARK_SWEEP",
      "STICKY_IMMIX",
      "GARBAGE_FIRST"
    })
    public CollectorChoice collector;
  }

  /** JMH reports the public field. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Counters {
    public double share;
  }
}
