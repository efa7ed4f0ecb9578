package io.jvmmemory.collector;

import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionKind;
import java.util.Optional;

/** A stretch of time in which no thread runs and the collector may change the heap. */
public interface Pause {
  /** Returns why the world was stopped. */
  CollectionCause cause();

  /** Returns whether the whole heap must be collected. If not, the collector chooses. */
  boolean requiresFullCollection();

  /**
   * Returns whether the pause is for one bounded step of an incremental collection, which starts
   * one if none is in progress. Only an {@linkplain Capability#INCREMENTAL incremental} collector
   * is asked.
   */
  boolean isStep();

  /** Returns the allocation that found no room, if that is the cause. */
  Optional<AllocationRequest> request();

  /**
   * Starts a collection, which ends when the result is closed. Collections do not nest. One that
   * covers a part of the heap, and not just the young objects, is {@link CollectionKind#MIXED}.
   */
  Cycle begin(CollectionKind kind);
}
