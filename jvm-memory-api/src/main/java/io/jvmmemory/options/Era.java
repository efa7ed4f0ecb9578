package io.jvmmemory.options;

/** The generations of HotSpot, by where they keep what is not an ordinary object. */
public enum Era {
  /** A permanent generation holds metadata, symbols, interned strings and statics. */
  JDK6,
  /**
   * A permanent generation holds metadata. Symbols are native; strings and statics are in the heap.
   */
  JDK7,
  /** JDK 8 and later: each loader keeps its metadata in chunks of Metaspace. */
  JDK8
}
