package io.jvmmemory.benchmarks.work;

import org.jspecify.annotations.Nullable;

/** The plain Java object of every benchmark. {@link NodeClass} has the same fields. */
public final class Node {
  /** The size of a node on both sides. */
  public static final int BYTES = 32;

  public int id;
  public long payload;
  public @Nullable Node left;
  public @Nullable Node right;
}
