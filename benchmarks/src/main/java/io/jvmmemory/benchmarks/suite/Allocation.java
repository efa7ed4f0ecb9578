package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.AfterAllCollectors;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.Host;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.work.FrameTrees;
import io.jvmmemory.benchmarks.work.HandleTrees;
import io.jvmmemory.benchmarks.work.Node;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.benchmarks.work.PlainTrees;
import io.jvmmemory.benchmarks.work.RawTrees;
import io.jvmmemory.benchmarks.work.Trees;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** Allocates, links and reads short-lived trees, collections included. The unit is one object. */
@OperationsPerInvocation(Trees.NODES)
public class Allocation extends Comparison {
  @Benchmark
  public long baseline(Plain plain) {
    plain.treesBuilt++;
    return run(plain.trees);
  }

  @Benchmark
  public long raw(EveryCollector model) {
    return run(model.raw);
  }

  @Benchmark
  public long rawAfterAllCollectors(DefaultCollector model, AfterAllCollectors history) {
    return run(model.raw);
  }

  @Benchmark
  public long frames(DefaultCollector model) {
    return run(model.frames);
  }

  @Benchmark
  public long handles(DefaultCollector model) {
    return run(model.handles);
  }

  private static long run(Trees trees) {
    return Expect.equal("sum of a tree", Trees.SUM, trees.buildAndSum());
  }

  /** Checks that HotSpot really allocated every node, in a heap like the model's. */
  public static class Plain extends Side {
    final Trees trees = new PlainTrees();
    long treesBuilt;
    private long bytesBefore;

    @Setup(Level.Iteration)
    public void startCounting() {
      treesBuilt = 0;
      bytesBefore = Host.allocatedBytes();
    }

    @TearDown(Level.Iteration)
    public void expectEveryNodeAllocated() {
      Expect.allocated(treesBuilt * Trees.NODES * Node.BYTES, Host.allocatedBytes() - bytesBefore);
      new Host().expectSize(heapSize());
    }
  }

  /** A model JVM with a thread for each way to build trees. */
  public abstract static class Model extends Side {
    private Jvm jvm;
    Trees raw;
    Trees frames;
    Trees handles;

    abstract CollectorChoice collector();

    @Setup
    public void start() {
      jvm = collector().create(heapSize());
      NodeClass node = NodeClass.define(jvm);
      raw = new RawTrees(jvm, node);
      frames = new FrameTrees(jvm, node);
      handles = new HandleTrees(jvm, node);
    }

    @TearDown
    public void close() {
      jvm.close();
    }
  }

  /** Each collector and layout in turn. */
  public static class EveryCollector extends Model {
    @Param public CollectorChoice collector;

    @Override
    CollectorChoice collector() {
      return collector;
    }
  }

  /** The default collector, unless the command line names others. */
  public static class DefaultCollector extends Model {
    @Param("GENERATIONAL")
    public CollectorChoice collector;

    @Override
    CollectorChoice collector() {
      return collector;
    }
  }
}
