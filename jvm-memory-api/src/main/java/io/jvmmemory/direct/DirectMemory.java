package io.jvmmemory.direct;

import io.jvmmemory.thread.Handle;

/**
 * The direct buffers of one runtime, which together may take {@link
 * io.jvmmemory.options.JvmOptions#MAX_DIRECT_MEMORY_SIZE}.
 */
public interface DirectMemory {
  /**
   * Allocates a buffer that lasts until it or the runtime is closed. A request that would pass the
   * limit first calls {@link io.jvmmemory.heap.Heap#systemGc} once. This is a safepoint.
   *
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if it would still pass the limit, or the
   *     host cannot hold it
   * @throws IllegalArgumentException if {@code capacity} is negative
   */
  DirectBuffer allocate(int capacity);

  /**
   * Allocates a buffer as {@link #allocate(int)} does, which is also freed by the collection, young
   * or full, that reclaims {@code owner}. An owner that waits for finalization keeps it.
   */
  DirectBuffer allocate(int capacity, Handle owner);

  /**
   * Allocates memory as {@code Unsafe.allocateMemory} does: it is not counted among the buffers or
   * against their limit, and lasts until it or the runtime is closed.
   *
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if such memory would take 2 GB in all, or
   *     the host cannot hold it
   * @throws IllegalArgumentException if {@code bytes} is negative
   */
  DirectBuffer allocateNative(long bytes);

  /** Returns the total size of what {@link #allocateNative} gave and has not been freed. */
  long nativeBytes();

  /** Returns the total capacity of the buffers that have not been freed. */
  long usedBytes();

  /** Returns how many buffers have not been freed. */
  int bufferCount();

  /** Returns the most that {@link #usedBytes} may be. */
  long maxBytes();
}
