package io.jvmmemory.impl.metadata;

import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;

/** The size at which metadata causes a full collection, moved by HotSpot's rules. */
final class Threshold {
  private static final long MIN_EXPANSION = 320 << 10;
  private static final long MAX_EXPANSION = 5312 << 10;

  private final long initialBytes;
  private final long maxBytes;
  private final int minFreePercent;
  private final int maxFreePercent;
  private long bytes;
  private int shrinkPercent;

  Threshold(long initial, long max, Options options) {
    maxBytes = Math.max(Arena.GRANULE, max & -Arena.GRANULE);
    initialBytes = Math.min(maxBytes, Math.max(Arena.GRANULE, initial & -Arena.GRANULE));
    minFreePercent = options.get(JvmOptions.MIN_METASPACE_FREE_RATIO);
    maxFreePercent = options.get(JvmOptions.MAX_METASPACE_FREE_RATIO);
    bytes = initialBytes;
  }

  long bytes() {
    return bytes;
  }

  /** Rises until {@code request} more bytes fit, and returns whether the maximum allows them. */
  boolean raiseFor(long occupied, long request) {
    if (occupied + request > maxBytes) {
      return false;
    }
    while (occupied + request > bytes) {
      long step =
          request <= MIN_EXPANSION
              ? MIN_EXPANSION
              : request <= MAX_EXPANSION
                  ? MAX_EXPANSION
                  : Arena.wholeGranules(request) + MIN_EXPANSION;
      bytes = Math.min(maxBytes, bytes + step);
    }
    return true;
  }

  /**
   * Grows at once to the minimum free share, or shrinks towards the maximum by ever larger steps.
   */
  void afterFullCollection(long occupied) {
    int percent = shrinkPercent;
    shrinkPercent = 0;
    long least = sizeLeavingFree(minFreePercent, occupied);
    long most = sizeLeavingFree(maxFreePercent, occupied);
    if (bytes < least) {
      long growth = Arena.wholeGranules(least - bytes);
      bytes += growth >= MIN_EXPANSION ? growth : 0;
    } else if (bytes > most) {
      long shrinkage = (bytes - most) / 100 * percent & -Arena.GRANULE;
      bytes -= shrinkage >= MIN_EXPANSION ? shrinkage : 0;
      shrinkPercent = percent == 0 ? 10 : Math.min(100, 4 * percent);
    }
  }

  private long sizeLeavingFree(int freePercent, long occupied) {
    long size = freePercent == 100 ? maxBytes : occupied * 100 / (100 - freePercent);
    return Math.max(initialBytes, Math.min(maxBytes, size));
  }
}
