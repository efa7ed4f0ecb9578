package io.jvmmemory.heap;

/** How much of the heap a collection covers. */
public enum CollectionKind {
  /** Young generations only. Everything older counts as alive. */
  YOUNG,
  /**
   * Any other part of the heap, such as the young objects and chosen old regions, or the objects
   * that have lost a reference.
   */
  MIXED,
  /** One bounded step of a collection that runs interleaved with the program. */
  INCREMENT,
  /** The whole heap, in one pause. */
  FULL
}
