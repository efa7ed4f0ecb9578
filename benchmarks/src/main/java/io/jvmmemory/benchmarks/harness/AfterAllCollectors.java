package io.jvmmemory.benchmarks.harness;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.work.Blueprint;
import io.jvmmemory.benchmarks.work.Graph;
import io.jvmmemory.benchmarks.work.ModelGraph;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.benchmarks.work.RawTrees;
import io.jvmmemory.benchmarks.work.Shape;
import io.jvmmemory.benchmarks.work.Trees;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Runs every collector before a benchmark that takes this state, so that the host compiles shared
 * code from the mixed profile that it has in a process that compares collectors.
 */
@State(Scope.Thread)
public class AfterAllCollectors {
  private static final HeapSize HEAP = new HeapSize(6);
  private static final int OBJECTS = 10_000;
  private static final int ROUNDS = 5;

  /** Lets the collectors take short turns, so that none is alone in the profile. */
  @Setup
  public void runAll() {
    Blueprint blueprint = new Blueprint(Shape.SCATTERED, OBJECTS, Blueprint.DEFAULT_LIVE_PERCENT);
    for (int round = 0; round < ROUNDS; round++) {
      for (CollectorChoice collector : CollectorChoice.values()) {
        try (Jvm jvm = collector.create(HEAP)) {
          exercise(jvm, blueprint, 1 << (2 * round));
        }
      }
    }
  }

  private static void exercise(Jvm jvm, Blueprint blueprint, int treeCount) {
    NodeClass node = NodeClass.define(jvm);
    Graph graph = new ModelGraph(jvm, node, blueprint);
    Trees trees = new RawTrees(jvm, node);
    graph.build();
    jvm.heap().collectYoung();
    for (int i = 0; i < treeCount; i++) {
      Expect.equal("sum of a tree", Trees.SUM, trees.buildAndSum());
    }
    graph.build();
    jvm.heap().collect();
    Expect.equal("checksum of the graph", blueprint.checksum(), graph.checksum());
  }
}
