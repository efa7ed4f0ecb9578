package io.jvmmemory.benchmarks.work;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The edges of a graph, so that both sides build the same one. */
public final class Blueprint {
  /** The id that stands for null. */
  static final int NONE = -1;

  private final int[] left;
  private final int[] right;
  private final int rootCount;

  /** Draws a graph in which all of {@code nodes} are reachable. */
  public Blueprint(Shape shape, int nodes) {
    left = new int[nodes];
    right = new int[nodes];
    Arrays.fill(left, NONE);
    Arrays.fill(right, NONE);
    shape.link(left, right);
    rootCount = shape.rootCount(nodes);
  }

  /**
   * Returns the size of the nodes, the garbage between them, and the elements of the two arrays.
   */
  public long allocatedBytes() {
    return 2L * Node.BYTES * nodes() + (long) Integer.BYTES * (nodes() + rootCount);
  }

  /** Returns what {@link Graph#checksum} gives while the graph is whole. */
  public long checksum() {
    return IntStream.range(0, nodes()).mapToLong(id -> hash(id, left[id], right[id])).sum();
  }

  /** Returns one node's term of the checksum. */
  static long hash(int id, int left, int right) {
    long mixed =
        ((id * 0x9E3779B97F4A7C15L + left) * 0xBF58476D1CE4E5B9L + right) * 0x94D049BB133111EBL;
    return mixed ^ (mixed >>> 31);
  }

  int nodes() {
    return left.length;
  }

  int rootCount() {
    return rootCount;
  }

  int left(int id) {
    return left[id];
  }

  int right(int id) {
    return right[id];
  }
}
