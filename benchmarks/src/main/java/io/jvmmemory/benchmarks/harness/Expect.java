package io.jvmmemory.benchmarks.harness;

/** Checks that fail a benchmark, so that wrong work never yields a figure. */
public final class Expect {
  private Expect() {}

  /** Returns {@code actual} if it is {@code expected}. */
  public static long equal(String what, long expected, long actual) {
    return between(what, expected, expected, actual);
  }

  /** Returns {@code actual} if it is from {@code min} to {@code max}. */
  public static long between(String what, long min, long max, long actual) {
    if (actual < min || actual > max) {
      throw new IllegalStateException(
          what + ": expected " + (min == max ? min : min + " to " + max) + ", but found " + actual);
    }
    return actual;
  }

  /**
   * Fails if the host allocated fewer bytes than the model would, as after escape analysis, or many
   * more, as with larger objects. The margin is for what JMH itself allocates.
   */
  public static void allocated(long expected, long actual) {
    between("bytes allocated", expected, expected + expected / 100 + (1 << 20), actual);
  }
}
