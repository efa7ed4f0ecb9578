package io.jvmmemory.gc.parts;

/** A range of addresses packed in a {@code long}, so that passing one allocates nothing. */
public final class Extent {
  /** No range at all. Its start and end are 0. */
  public static final long NONE = 0;

  private Extent() {}

  /** Returns the words from {@code start} up to, but not including, {@code end}. */
  public static long of(int start, int end) {
    return (long) end << Integer.SIZE | start;
  }

  /** Returns the first address. */
  public static int start(long extent) {
    return (int) extent;
  }

  /** Returns the address just past the last. */
  public static int end(long extent) {
    return (int) (extent >>> Integer.SIZE);
  }
}
