package io.jvmmemory.heap;

/**
 * The heap as a whole, as {@link Runtime} reports it. Copy reserves do not count as room.
 *
 * @param usedBytes the size of all objects, dead ones included until they are collected
 * @param committedBytes what {@code totalMemory()} returns
 * @param maxBytes what {@code maxMemory()} returns
 */
public record HeapUsage(long usedBytes, long committedBytes, long maxBytes) {
  /** Returns what {@code freeMemory()} does. */
  public long freeBytes() {
    return Math.max(0, committedBytes - usedBytes);
  }
}
