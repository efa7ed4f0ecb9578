package io.jvmmemory.benchmarks.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.harness.CollectorChoice;
import io.jvmmemory.benchmarks.harness.GraphSide;
import io.jvmmemory.benchmarks.harness.HeapSize;
import io.jvmmemory.benchmarks.harness.Host;
import io.jvmmemory.benchmarks.harness.ModelGraphSide;
import io.jvmmemory.benchmarks.scaling.Bench;
import io.jvmmemory.benchmarks.scaling.Job;
import io.jvmmemory.benchmarks.work.Blueprint;
import io.jvmmemory.benchmarks.work.FrameTrees;
import io.jvmmemory.benchmarks.work.Graph;
import io.jvmmemory.benchmarks.work.HandleTrees;
import io.jvmmemory.benchmarks.work.ModelGraph;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.benchmarks.work.PlainGraph;
import io.jvmmemory.benchmarks.work.PlainTrees;
import io.jvmmemory.benchmarks.work.RawTrees;
import io.jvmmemory.benchmarks.work.Shape;
import io.jvmmemory.benchmarks.work.Trees;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The two sides of each comparison compute the same result from objects of the same size. */
class SameWorkTest {
  private static final HeapSize HEAP = new HeapSize(6);

  @ParameterizedTest
  @EnumSource
  void treesSumAlikeThroughCollections(CollectorChoice collector) {
    int expected = new PlainTrees().buildAndSum();
    assertThat(expected).isEqualTo(Trees.SUM);
    try (Jvm jvm = collector.create(HEAP)) {
      NodeClass node = NodeClass.define(jvm);
      for (Trees trees :
          List.of(new RawTrees(jvm, node), new FrameTrees(jvm, node), new HandleTrees(jvm, node))) {
        long before = jvm.heap().statistics().collections();
        for (int i = 0; i < 110; i++) {
          assertThat(trees.buildAndSum()).isEqualTo(expected);
        }
        assertThat(jvm.heap().statistics().collections()).isGreaterThan(before);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void graphsHaveTheSameEdgesAndSize(Shape shape) {
    for (int nodes : new int[] {1, 2, 3, 10_000}) {
      Blueprint blueprint = new Blueprint(shape, nodes, 40);
      Graph plain = new PlainGraph(blueprint);
      plain.build();
      long hostBefore = Host.allocatedBytes();
      plain.build();
      long hostBytes = Host.allocatedBytes() - hostBefore;
      try (Jvm jvm = CollectorChoice.GENERATIONAL.create(HEAP)) {
        Graph model = new ModelGraph(jvm, NodeClass.define(jvm), blueprint);
        long before = jvm.heap().statistics().allocatedBytes();
        model.build();
        assertThat(jvm.heap().statistics().allocatedBytes() - before)
            .isBetween(hostBytes - 20_000, hostBytes);
        assertThat(model.checksum()).isEqualTo(plain.checksum()).isEqualTo(blueprint.checksum());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFullCollectionKeepsTheGraph(CollectorChoice collector) {
    FullCollection.EveryCollector side = new FullCollection.EveryCollector();
    side.collector = collector;
    collectEveryShape(side, () -> new FullCollection().model(side));
  }

  @ParameterizedTest
  @EnumSource(names = {"GENERATIONAL", "APPEL", "THREE_GENERATIONS", "OLD_MARK_SWEEP"})
  void aYoungCollectionKeepsTheGraph(CollectorChoice layout) {
    YoungCollection.Model side = new YoungCollection.Model();
    side.collector = layout;
    collectEveryShape(side, () -> new YoungCollection().model(side));
  }

  @ParameterizedTest
  @EnumSource(names = {"FULL", "YOUNG"})
  void twoThreadsKeepTheGraph(CollectionKind kind) {
    ParallelCollection.TwoThreads side = new ParallelCollection.TwoThreads();
    side.kind = kind;
    collectEveryShape(side, () -> new ParallelCollection().twoThreads(side));
  }

  @Test
  void aGraphThatOverflowsEdenIsRefused() {
    FullCollection.EveryCollector side = new FullCollection.EveryCollector();
    side.collector = CollectorChoice.GENERATIONAL;
    start(side, Shape.TREE, 30_000);
    assertThatThrownBy(side::rebuild).hasMessageContaining("is heapMb too small?");
    side.close();
  }

  @Test
  void fieldAccessesWriteAlike() {
    FieldAccess benchmark = new FieldAccess();
    FieldAccess.Plain plain = new FieldAccess.Plain();
    plain.start();
    long expected = benchmark.baseline(plain);
    plain.verify();
    for (Function<FieldAccess.Model, Long> access :
        List.<Function<FieldAccess.Model, Long>>of(benchmark::raw, benchmark::handles)) {
      FieldAccess.Model model = new FieldAccess.Model();
      model.heapMb = HEAP.megabytes();
      model.start();
      assertThat(access.apply(model)).isEqualTo(expected);
      model.verify();
    }
  }

  @Test
  void callsAddAlike() {
    Invocation.Model model = new Invocation.Model();
    model.heapMb = HEAP.megabytes();
    model.start();
    assertThat(new Invocation().frames(model)).isEqualTo(new Invocation().baseline());
    model.close();
  }

  @Test
  void aShortLivedJvmBuildsTheSameTree() {
    assertThat(new Lifecycle().model()).isEqualTo(new PlainTrees().buildAndSum());
  }

  @ParameterizedTest
  @EnumSource
  void aJobPassesItsOwnChecksTwice(Job job) throws IOException {
    try (Bench bench = job.newBench(0.02)) {
      Job.Run run = job.prepare(bench);
      run.once();
      run.once();
    }
  }

  private static void collectEveryShape(ModelGraphSide side, Supplier<CollectionEvent> benchmark) {
    for (Shape shape : Shape.values()) {
      start(side, shape, 10_000);
      for (int invocation = 0; invocation < 2; invocation++) {
        side.rebuild();
        assertThat(benchmark.get().survivors()).isGreaterThan(side.objects);
        side.expectOneCollection();
        side.expectGraphIntact();
      }
      side.close();
    }
  }

  private static void start(GraphSide side, Shape shape, int objects) {
    side.heapMb = HEAP.megabytes();
    side.shape = shape;
    side.objects = objects;
    side.start();
  }
}
