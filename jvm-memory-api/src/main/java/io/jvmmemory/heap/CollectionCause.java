package io.jvmmemory.heap;

/** Why a collection ran. */
public enum CollectionCause {
  /** An allocation found no room. */
  ALLOCATION_FAILURE,
  /**
   * An allocation found no room even after a collection, and will fail unless this one helps. It
   * clears soft references.
   */
  LAST_RESORT,
  /** Metaspace or the permanent generation reached its threshold or its maximum. */
  METADATA_THRESHOLD,
  /**
   * Metadata found no room even after a collection, and will fail unless this one helps. It clears
   * soft references.
   */
  METADATA_LAST_RESORT,
  /** An incremental collector asked for a step, to keep pace with allocation. */
  PACING,
  /** The program asked for it. */
  EXPLICIT,
  /** {@link io.jvmmemory.options.JvmOptions#STRESS_GC_INTERVAL} asked for it. */
  STRESS
}
