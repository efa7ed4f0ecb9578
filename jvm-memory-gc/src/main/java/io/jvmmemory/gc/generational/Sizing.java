package io.jvmmemory.gc.generational;

/** Decides how large the generations are. */
interface Sizing {
  /** Returns what the old generation has free, and what it could gain by growing. */
  int oldRoomWords();

  /** Grows the old generation for an object that does not fit it, as far as it may. */
  void growOld(int objectWords);

  /** Notes the start of a pause, and the size of the object that waits for it, or 0. */
  void pauseStarted(int requestWords);

  /** Resizes after a young collection that has emptied eden. */
  void afterYoungCollection();

  /** Resizes once it is settled that no full collection follows the young one. */
  void afterYoungOnlyPause();

  /** Returns whether the promotions so far call for a full collection. */
  boolean isOldUnderPressure();

  /** Sets how much of the old generation a compaction may fill. */
  void beforeCompaction();

  /** Resizes after a full collection. */
  void afterFullCollection();

  /** Returns the capacity that the old generation reaches before an allocation fails. */
  int assuredOldWords();
}
