package io.jvmmemory.collector;

import java.util.List;

/**
 * The policy of one heap: where objects go, and how their memory comes back.
 *
 * <p>When {@link #allocate} declines, the runtime stops the world, calls {@link #collect} and asks
 * again. If it declines again, the runtime demands a full collection and asks a last time before it
 * reports that the heap is exhausted. The runtime calls a collector from one host thread at a time.
 */
public interface Collector extends AutoCloseable {
  /** Returns the spaces, youngest first, and the same ones every time. */
  List<? extends Space> spaces();

  /**
   * Finds room without collecting.
   *
   * @return whether it called {@link AllocationRequest#grant}
   */
  boolean allocate(AllocationRequest request);

  /** Runs at least one collection, each inside {@link Pause#begin}. */
  void collect(Pause pause);

  /**
   * Returns whether an {@linkplain Capability#INCREMENTAL incremental} collector wants a pause now,
   * with the cause {@link io.jvmmemory.heap.CollectionCause#PACING}. The runtime asks before each
   * {@link #allocate} that follows no collection, so a collector paces itself by the size of the
   * buffers that it grants.
   */
  default boolean wantsStep() {
    return false;
  }

  /** Returns what the collector promises and reveals to tests, which by default is nothing. */
  default Inspection inspection() {
    return new Inspection() {};
  }

  /** Ends any host threads of the collector. Called when the runtime closes. */
  @Override
  default void close() {}
}
