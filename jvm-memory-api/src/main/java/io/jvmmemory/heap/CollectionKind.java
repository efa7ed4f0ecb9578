package io.jvmmemory.heap;

/** How much of the heap a collection covers. */
public enum CollectionKind {
  /** Young generations only. Everything older counts as alive. */
  YOUNG,
  /** The whole heap, in one pause. */
  FULL
}
