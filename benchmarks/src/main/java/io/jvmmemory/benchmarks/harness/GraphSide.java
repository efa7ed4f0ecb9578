package io.jvmmemory.benchmarks.harness;

import io.jvmmemory.benchmarks.work.Blueprint;
import io.jvmmemory.benchmarks.work.Graph;
import io.jvmmemory.benchmarks.work.Shape;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/**
 * One side of a benchmark that times a collection. Before each one, and outside the timed region,
 * the heap is emptied and the graph is built anew, so every collection has the same work to do.
 */
public abstract class GraphSide extends Side {
  /** The name of the parameter {@link #objects}, which the table divides the times by. */
  public static final String OBJECTS = "objects";

  /** The name of the parameter {@link #livePercent}. */
  public static final String LIVE_PERCENT = "livePercent";

  /** The default of {@link #objects}. */
  public static final int DEFAULT_OBJECTS = 1_000_000;

  @Param("" + DEFAULT_OBJECTS)
  public int objects;

  /** The share of the nodes that are alive. */
  @Param("" + Blueprint.DEFAULT_LIVE_PERCENT)
  public int livePercent = Blueprint.DEFAULT_LIVE_PERCENT;

  @Param public Shape shape;

  Blueprint blueprint;
  private Graph graph;
  private long collectionsWhenEmpty;

  @Setup
  public void start() {
    blueprint = new Blueprint(shape, objects, livePercent);
    graph = newGraph(blueprint);
  }

  @Setup(Level.Invocation)
  public void rebuild() {
    graph.drop();
    collectFully();
    collectionsWhenEmpty = collections();
    long before = allocatedBytes();
    graph.build();
    Expect.allocated(blueprint.allocatedBytes(), allocatedBytes() - before);
    afterBuilding();
    Expect.equal(
        "collections while building (is heapMb too small?)", collectionsWhenEmpty, collections());
  }

  @TearDown(Level.Invocation)
  public void expectOneCollection() {
    Expect.equal("collections since the heap was empty", 1, collections() - collectionsWhenEmpty);
  }

  @TearDown(Level.Iteration)
  public void expectGraphIntact() {
    Expect.equal("checksum of the graph", blueprint.checksum(), graph.checksum());
  }

  /** Does whatever else has to precede the timed region. */
  protected void afterBuilding() {}

  abstract Graph newGraph(Blueprint blueprint);

  abstract void collectFully();

  abstract long collections();

  abstract long allocatedBytes();
}
