package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.benchmarks.work.RawTrees;
import io.jvmmemory.benchmarks.work.Trees;
import io.jvmmemory.thread.JvmThread;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/**
 * The work of {@link Allocation} in a shared runtime, on two host threads. The baseline is one such
 * thread. The unit is one object of any thread.
 */
public class SharedAllocation extends Comparison {
  @Benchmark
  @OperationsPerInvocation(Trees.NODES)
  public long baseline(Builder builder) {
    return builder.buildAndSum();
  }

  /** JMH times each thread alone, and the other builds a tree meanwhile. */
  @Benchmark
  @Threads(2)
  @OperationsPerInvocation(2 * Trees.NODES)
  public long twoThreads(Builder builder) {
    return builder.buildAndSum();
  }

  /** The runtime of all threads. */
  @State(Scope.Benchmark)
  public static class Shared extends Side {
    Jvm jvm;
    NodeClass node;

    @Setup
    public void start() {
      jvm = Jvm.builder().flags(heapSize().modelFlags()).shared().build();
      node = NodeClass.define(jvm);
    }

    @TearDown
    public void close() {
      jvm.close();
    }
  }

  /** One host thread's model thread. */
  @State(Scope.Thread)
  public static class Builder {
    private RawTrees trees;

    @Setup
    public void start(Shared shared) {
      trees = new RawTrees(shared.jvm, shared.node);
    }

    long buildAndSum() {
      try (JvmThread.Entry entry = trees.thread().enter()) {
        return Expect.equal("sum of a tree", Trees.SUM, trees.buildAndSum());
      }
    }
  }
}
