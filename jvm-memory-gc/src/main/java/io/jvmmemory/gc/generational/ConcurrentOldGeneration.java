package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.Cycle;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.MarkBitmap;

/**
 * An old generation that is collected on its own while the program runs. A full collection comes
 * only when it is asked for or room has run out, and then compacts.
 */
public interface ConcurrentOldGeneration {
  /** Returns the space, which lies at the start of the heap. */
  FreeListSpace space();

  /** Returns a bitmap that full collections may use too. */
  MarkBitmap marks();

  /** Called at the end of a young collection, which may have promoted objects. */
  void afterYoungCollection();

  /**
   * Gives up any cycle in progress, and has the space {@linkplain FreeListSpace#forgetHoles forget
   * its holes}.
   */
  void beforeFullCollection(Cycle cycle);
}
