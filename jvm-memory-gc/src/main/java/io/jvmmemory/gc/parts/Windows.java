package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Memory;

/**
 * Goes through the {@linkplain Memory#slotMask windows} of an object. It is a cursor, since a
 * callback would be compiled once for all its callers.
 */
final class Windows {
  private final Memory memory;
  private final int object;
  private final int end;
  private int start;
  private int skipped;
  private int slots;

  /** Takes the windows from {@code start} to {@code end}, less some slots of the first. */
  Windows(Memory memory, int object, int start, int end, int skipped) {
    this.memory = memory;
    this.object = object;
    this.start = start - Memory.WINDOW_WORDS;
    this.end = end;
    this.skipped = skipped;
  }

  /** Returns all the windows of an object, or none for a gap. */
  static Windows of(Memory memory, int object) {
    int end = memory.isGap(object) ? object : memory.slotsEnd(object);
    return new Windows(memory, object, object, end, 0);
  }

  /** Moves to the next window, and returns whether there is one. */
  boolean next() {
    start += Memory.WINDOW_WORDS;
    if (start >= end) {
      return false;
    }
    slots = memory.slotMask(object, start) & ~skipped;
    skipped = 0;
    return true;
  }

  int start() {
    return start;
  }

  int slots() {
    return slots;
  }

  /**
   * Returns whether every word of the window is a slot, as in most of an array. A loop of that
   * fixed length is unrolled, and checks its bounds only once.
   */
  boolean isFull() {
    return slots == -1;
  }

  int end() {
    return start + Memory.WINDOW_WORDS;
  }
}
