package io.jvmmemory.testkit.model;

import io.jvmmemory.heap.SpaceUsage;
import java.util.List;

/** How large spaces may become. */
public final class Maxima {
  private Maxima() {}

  /** Returns the maximum of {@code space}, or if it has none, the largest among {@code all}. */
  public static long of(SpaceUsage space, List<SpaceUsage> all) {
    return space.maxBytes() == SpaceUsage.UNDEFINED
        ? all.stream().mapToLong(SpaceUsage::maxBytes).max().orElseThrow()
        : space.maxBytes();
  }
}
