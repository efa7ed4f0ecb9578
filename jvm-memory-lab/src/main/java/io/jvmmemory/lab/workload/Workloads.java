package io.jvmmemory.lab.workload;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The built-in workloads. A size out of range throws {@link IllegalArgumentException}. */
public final class Workloads {
  /** A heap in which the {@link #standard} workloads at scale 1 make every collector work. */
  public static final long STANDARD_HEAP_BYTES = 32L << 20;

  private static final int MAX_SCALE = 256;
  private static final int MAX_TREE_DEPTH = 26;
  private static final int MAX_OBJECTS = 1 << 28;

  private Workloads() {}

  /**
   * Returns one workload of each kind.
   *
   * @param scale multiplies the live data, at most 10 MB at scale 1, and the allocation with it
   * @param seed chooses the random numbers
   */
  public static List<Workload> standard(double scale, long seed) {
    if (!(scale > 0 && scale <= MAX_SCALE)) {
      throw new IllegalArgumentException(
          "The scale must be above 0 and at most " + MAX_SCALE + ", not " + scale);
    }
    int doublings = Math.getExponent(scale);
    OptionalLong heap = OptionalLong.of(Math.max(4L << 20, (long) (STANDARD_HEAP_BYTES * scale)));
    return Stream.of(
            binaryTrees(Math.max(Trees.MIN_DEPTH, 16 + doublings)),
            gcBench(Math.max(Trees.MIN_DEPTH, 15 + doublings)),
            lruCache(scaled(40_000, scale), scaled(1_000_000, scale), seed),
            fragmenting(scaled(30_000, scale), scaled(600_000, scale), seed),
            cyclicGraphs(scaled(1_000, scale), scaled(25_000, scale), seed),
            longList(scaled(400_000, scale), 10))
        .map(workload -> workload.withParameters(Map.of("scale", scale)))
        .<Workload>map(workload -> new Described(workload, workload.parameters(), heap))
        .toList();
  }

  /** Builds many short-lived trees while one of {@code depth} stays alive. */
  public static Workload binaryTrees(int depth) {
    return new BinaryTrees(inRange("depth", depth, Trees.MIN_DEPTH, MAX_TREE_DEPTH))
        .withParameters(Map.of("depth", depth));
  }

  /**
   * Builds trees top down and bottom up beside a long-lived tree of {@code depth} and a large
   * array, as the benchmark by Ellis, Kovac and Boehm does with a depth of 16.
   */
  public static Workload gcBench(int depth) {
    return new GcBench(inRange("depth", depth, Trees.MIN_DEPTH, MAX_TREE_DEPTH))
        .withParameters(Map.of("depth", depth));
  }

  /** Looks up random keys in an LRU cache, whose misses store young entries into old objects. */
  public static Workload lruCache(int capacity, int lookups, long seed) {
    return new LruCache(size("capacity", capacity), size("lookups", lookups), seed)
        .withParameters(Map.of("capacity", capacity, "lookups", lookups, "seed", seed));
  }

  /**
   * Replaces random members of a set of arrays of 24 bytes to 32 KB, leaving holes of all sizes.
   */
  public static Workload fragmenting(int liveArrays, int allocations, long seed) {
    return new Fragmenting(size("liveArrays", liveArrays), size("allocations", allocations), seed)
        .withParameters(Map.of("liveArrays", liveArrays, "allocations", allocations, "seed", seed));
  }

  /** Replaces random members of a set of rings with chords, so that the garbage is cyclic. */
  public static Workload cyclicGraphs(int liveGraphs, int graphs, long seed) {
    return new CyclicGraphs(size("liveGraphs", liveGraphs), size("graphs", graphs), seed)
        .withParameters(Map.of("liveGraphs", liveGraphs, "graphs", graphs, "seed", seed));
  }

  /** Builds, reverses and drops a linked list in each round. No recursive collector survives it. */
  public static Workload longList(int length, int rounds) {
    return new LongList(size("length", length), size("rounds", rounds))
        .withParameters(Map.of("length", length, "rounds", rounds));
  }

  /**
   * Allocates arrays as a description says, such as {@code allocate=64m; size=uniform(24, 256);
   * lifetime=95% exponential(100k) + 5% forever}. A lifetime counts the bytes allocated after the
   * object. Settings end at a semicolon or with their line.
   *
   * @param source where the text is from, for messages, and the name unless the text gives one
   * @param seed chooses the random numbers unless the text gives a {@code seed}
   * @throws IllegalArgumentException if the description is wrong, with the line
   */
  public static Workload described(String source, String description, long seed) {
    return Synthetic.parse(source, description, seed);
  }

  private static int scaled(int size, double scale) {
    return (int) Math.ceil(size * scale);
  }

  private static int size(String name, int value) {
    return inRange(name, value, 1, MAX_OBJECTS);
  }

  private static int inRange(String name, int value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          name + " must be from " + min + " to " + max + ", not " + value);
    }
    return value;
  }
}
