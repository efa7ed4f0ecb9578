package io.jvmmemory.benchmarks.harness;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.work.Blueprint;
import io.jvmmemory.benchmarks.work.Graph;
import io.jvmmemory.benchmarks.work.ModelGraph;
import io.jvmmemory.benchmarks.work.Node;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.TearDown;

/** A graph in a model JVM, for one of its collectors. */
public abstract class ModelGraphSide extends GraphSide {
  /** Room for the root array and the runtime's own objects among the survivors. */
  private static final int OTHER_SURVIVORS = 100;

  private @Nullable Jvm jvm;

  /** Returns the collector to measure. */
  protected abstract CollectorChoice collector();

  /** Returns the runtime that holds the graph. */
  public final Jvm jvm() {
    return requireNonNull(jvm);
  }

  /** Returns {@code event} if it is of this kind, found the graph alive and freed the garbage. */
  public final CollectionEvent expect(CollectionKind kind, CollectionEvent event) {
    if (event.kind() != kind || event.outcome() != CollectionOutcome.COMPLETED) {
      throw new IllegalStateException(
          "Expected a completed " + kind + " collection, but found " + event);
    }
    long live = (long) objects + blueprint.arrays();
    Expect.between("survivors", live, live + OTHER_SURVIVORS, event.survivors());
    Expect.between(
        "bytes freed", blueprint.deadNodes() * Node.BYTES, Long.MAX_VALUE, event.freedBytes());
    return event;
  }

  @TearDown
  public void close() {
    jvm().close();
  }

  @Override
  Graph newGraph(Blueprint blueprint) {
    jvm = collector().create(heapSize());
    return new ModelGraph(jvm, NodeClass.define(jvm), blueprint);
  }

  @Override
  void collectFully() {
    jvm().heap().collect();
  }

  @Override
  long collections() {
    return jvm().heap().statistics().collections();
  }

  @Override
  long allocatedBytes() {
    return jvm().heap().statistics().allocatedBytes();
  }
}
