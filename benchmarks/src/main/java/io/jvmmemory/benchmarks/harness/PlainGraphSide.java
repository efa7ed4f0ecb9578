package io.jvmmemory.benchmarks.harness;

import io.jvmmemory.benchmarks.work.Blueprint;
import io.jvmmemory.benchmarks.work.Graph;
import io.jvmmemory.benchmarks.work.PlainGraph;
import org.openjdk.jmh.annotations.TearDown;

/** A graph of plain Java objects, for HotSpot to collect. */
public class PlainGraphSide extends GraphSide {
  /** The JVM that holds the graph. */
  public final Host host = new Host();

  @TearDown
  public void expectSameHeapSize() {
    host.expectSize(heapSize());
  }

  @Override
  Graph newGraph(Blueprint blueprint) {
    return new PlainGraph(blueprint);
  }

  @Override
  void collectFully() {
    System.gc();
  }

  @Override
  long collections() {
    return host.youngCollections() + host.fullCollections();
  }

  @Override
  long allocatedBytes() {
    return Host.allocatedBytes();
  }
}
