package io.jvmmemory.gc.garbagefirst;

/** One of the equal pieces of the heap: objects and gaps up to its top, and nothing above. */
final class Region {
  /** What a region is used for. */
  enum Kind {
    FREE,
    EDEN,
    SURVIVOR,
    /** It holds all or part of one object of more than half a region, and nothing else. */
    HUMONGOUS,
    OLD
  }

  final int index;
  final int start;
  final int end;

  Kind kind = Kind.FREE;

  /** A humongous object lies wholly below the top of its first region, and the others are empty. */
  int top;

  int gapWords;

  Region(int index, int start, int end) {
    this.index = index;
    this.start = start;
    this.end = end;
    top = start;
  }

  boolean isYoung() {
    return kind == Kind.EDEN || kind == Kind.SURVIVOR;
  }

  /** Returns whether only a marking can free it. */
  boolean isTenured() {
    return kind == Kind.OLD || kind == Kind.HUMONGOUS;
  }

  int usedWords() {
    return top - start - gapWords;
  }
}
