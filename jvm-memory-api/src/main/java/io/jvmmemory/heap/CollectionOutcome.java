package io.jvmmemory.heap;

/** How a collection ended. */
public enum CollectionOutcome {
  /** It did its work. */
  COMPLETED,
  /** It was a step of an incremental collection that has more to come. */
  IN_PROGRESS,
  /** It did nothing, because the survivors were unlikely to fit. */
  SKIPPED,
  /**
   * Some survivors found no room and stayed where they were, so their space or region was not
   * emptied.
   */
  PROMOTION_FAILED
}
