package io.jvmmemory.collector;

import io.jvmmemory.heap.SpaceUsage;

/** A named part of the heap, as the runtime needs to see it. */
public interface Space {
  /**
   * Returns the name and the sizes now, in {@linkplain Memory#bytes bytes}. All that was granted
   * and not {@linkplain #release released} is used, until the collector frees it. Gaps are not.
   */
  SpaceUsage usage();

  /** Returns whether {@code address} lies in this space. */
  boolean contains(int address);

  /**
   * Visits, in address order, ranges that hold all of the space's objects and otherwise only gaps.
   */
  void forEachRange(RangeVisitor visitor);

  /**
   * Takes back the unused end of an allocation buffer, which the runtime has made a gap. Every
   * buffer is given up before a collection.
   */
  void release(int start, int end);

  /** Receives ranges of addresses. */
  @FunctionalInterface
  interface RangeVisitor {
    /** Receives the words from {@code start} up to, but not including, {@code end}. */
    void visit(int start, int end);
  }
}
