package io.jvmmemory.benchmarks.work;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The edges of a graph, so that both sides build the same one. */
public final class Blueprint {
  /** The id that stands for null. */
  static final int NONE = -1;

  /** One dead node for each live one. */
  public static final int DEFAULT_LIVE_PERCENT = 50;

  private static final int NODES_PER_ARRAY = 8;
  private static final int ARRAY_HEADER_BYTES = 16;
  private static final int SHORTEST_ARRAY = 16;
  private static final int MAX_DOUBLINGS = 16;

  /** More than the two reference arrays and the byte arrays take for each node. */
  private static final int MAX_EXTRA_BYTES = 28;

  private final int livePercent;
  private final int arrays;
  private final int[] left;
  private final int[] right;
  private final int rootCount;

  /** Draws a graph in which all of {@code nodes} are reachable. */
  public Blueprint(Shape shape, int nodes, int livePercent) {
    if (livePercent < 1 || livePercent > 100) {
      throw new IllegalArgumentException("livePercent is from 1 to 100, not " + livePercent);
    }
    this.livePercent = livePercent;
    arrays = shape == Shape.MIXED ? nodes / NODES_PER_ARRAY : 0;
    left = new int[nodes];
    right = new int[nodes];
    Arrays.fill(left, NONE);
    Arrays.fill(right, NONE);
    shape.link(left, right);
    rootCount = shape.rootCount(nodes);
  }

  /** Returns what no shape's {@link #allocatedBytes} exceeds. */
  public static long mostBytes(int nodes, int livePercent) {
    return 100L * Node.BYTES * nodes / livePercent + (long) MAX_EXTRA_BYTES * nodes;
  }

  /** Returns the size of all that a build allocates, but for the headers of reference arrays. */
  public long allocatedBytes() {
    long bytes = Node.BYTES * (nodes() + deadNodes());
    for (int array = 0; array < arrays; array++) {
      bytes += ARRAY_HEADER_BYTES + arrayLength(array);
    }
    return bytes + Integer.BYTES * ((long) nodes() + rootCount + arrays);
  }

  /** Returns the number of byte arrays, which are all alive. */
  public int arrays() {
    return arrays;
  }

  /** Returns the number of dead nodes. */
  public long deadNodes() {
    return deadBefore(nodes());
  }

  /** Returns how many dead nodes follow a live one. */
  int deadAfter(int id) {
    return (int) (deadBefore(id + 1) - deadBefore(id));
  }

  private long deadBefore(int id) {
    return (long) id * (100 - livePercent) / livePercent;
  }

  /** Returns the number of the byte array that follows a node, or {@link #NONE}. */
  int arrayAfter(int id) {
    return id % NODES_PER_ARRAY == 0 && id / NODES_PER_ARRAY < arrays ? id / NODES_PER_ARRAY : NONE;
  }

  /** Each length is half as common as the one that is half as long. */
  int arrayLength(int array) {
    return SHORTEST_ARRAY << Math.min(MAX_DOUBLINGS, Integer.numberOfTrailingZeros(array + 1));
  }

  /** Returns what {@link Graph#checksum} gives while the graph is whole. */
  public long checksum() {
    return IntStream.range(0, nodes()).mapToLong(id -> hash(id, left[id], right[id])).sum()
        + IntStream.range(0, arrays).mapToLong(this::arrayLength).sum();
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
