package io.jvmmemory.benchmarks.work;

/** A {@link Blueprint} made of objects, for a collector to trace. */
public interface Graph {
  /**
   * Allocates the nodes in order, each followed by a dead one, and keeps only a root array. A dead
   * node hangs on its neighbour until the edges are set, so that no compiler can leave it out.
   */
  void build();

  /** Makes the whole graph garbage. */
  void drop();

  /** Walks the graph from the root array, and returns a hash of the nodes and edges it finds. */
  long checksum();
}
