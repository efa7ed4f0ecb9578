package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Expect;
import io.jvmmemory.benchmarks.work.HandleTrees;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.benchmarks.work.PlainTrees;
import io.jvmmemory.benchmarks.work.Trees;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Creates a 2 MB model JVM, defines a class, builds and reads one tree through handles, and closes
 * the JVM. The unit is one JVM.
 */
// Code that runs once for each JVM takes long to become hot.
@Warmup(iterations = 8, time = 1)
public class Lifecycle extends Comparison {
  /** Plain Java has no JVM to create, so this is the floor: 2 MB of zeroes and the same tree. */
  @Benchmark
  public byte[] baseline() {
    byte[] heap = new byte[2 << 20];
    Expect.equal("sum of a tree", Trees.SUM, new PlainTrees().buildAndSum());
    return heap;
  }

  @Benchmark
  public long model() {
    try (Jvm jvm = Jvm.create("-Xmx2m")) {
      return Expect.equal(
          "sum of a tree", Trees.SUM, new HandleTrees(jvm, NodeClass.define(jvm)).buildAndSum());
    }
  }
}
