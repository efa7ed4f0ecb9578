package io.jvmmemory.heap;

/**
 * How full one space is. Committed bytes are used, free or {@linkplain #wastedBytes wasted}.
 *
 * @param name the space's name in the layout
 * @param usedBytes the size of its objects, dead ones included until they are collected
 * @param freeBytes what can still be allocated without collecting or growing
 * @param largestFreeBytes the largest contiguous part of that
 * @param committedBytes the current size of the space
 * @param maxBytes the most that the space may grow to, or {@link #UNDEFINED}
 */
public record SpaceUsage(
    String name,
    long usedBytes,
    long freeBytes,
    long largestFreeBytes,
    long committedBytes,
    long maxBytes) {
  /**
   * The maximum of a space that borrows its room from another, whose maximum covers both. It is -1,
   * as in {@code java.lang.management.MemoryUsage}.
   */
  public static final long UNDEFINED = -1;

  /** Returns the bytes in fillers and in the unused ends of threads' allocation buffers. */
  public long wastedBytes() {
    return committedBytes - usedBytes - freeBytes;
  }

  /** Returns the share of free bytes outside the largest free block, from 0 to 1. */
  public double fragmentation() {
    return freeBytes == 0 ? 0 : 1 - (double) largestFreeBytes / (double) freeBytes;
  }
}
