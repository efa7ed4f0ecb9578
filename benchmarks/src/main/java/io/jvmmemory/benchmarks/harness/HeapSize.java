package io.jvmmemory.benchmarks.harness;

import java.util.ArrayList;
import java.util.List;

/** The size of the heap on both sides of a comparison. A third of it is the young generation. */
public record HeapSize(int megabytes) {
  /** Multiples of this divide into generations with no rounding. */
  private static final int GRAIN_MB = 6;

  private static final int STEP_MB = 96;

  /** What fits the eden of one step. */
  private static final long BYTES_PER_STEP = 25 << 20;

  /** Refuses a size that the two sides would round. */
  public HeapSize {
    if (megabytes <= 0 || megabytes % GRAIN_MB != 0) {
      throw new IllegalArgumentException(
          "heapMb must be a positive multiple of " + GRAIN_MB + ", not " + megabytes);
    }
  }

  /** Returns a heap whose eden holds so many bytes. */
  public static HeapSize toHold(long bytes) {
    return new HeapSize(Math.toIntExact(STEP_MB * (bytes / BYTES_PER_STEP + 1)));
  }

  /** Returns the flags of a model JVM. */
  public List<String> modelFlags() {
    return flags(megabytes);
  }

  /**
   * Returns the flags of every fork. It starts with the model's generation sizes, and a baseline
   * checks that it kept them. The maximum is higher only so that a fork can hold the model's heap.
   */
  public List<String> forkFlags() {
    List<String> flags = new ArrayList<>(List.of("-XX:+UseSerialGC", "-XX:+AlwaysPreTouch"));
    flags.addAll(flags(2 * megabytes + 256));
    return flags;
  }

  long youngBytes() {
    return ((long) megabytes << 20) / 3;
  }

  long oldBytes() {
    return 2 * youngBytes();
  }

  private List<String> flags(int maxMegabytes) {
    return List.of(
        "-Xms" + megabytes + "m", "-Xmx" + maxMegabytes + "m", "-Xmn" + megabytes / 3 + "m");
  }
}
