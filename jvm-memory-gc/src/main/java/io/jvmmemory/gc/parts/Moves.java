package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Memory;

/** Moves objects, most of which are too small to repay the set-up of a bulk copy. */
final class Moves {
  private static final int SMALL_WORDS = 16;

  private Moves() {}

  /** Moves whole objects. If the ranges overlap, {@code to} must be the lower. */
  static void move(Memory memory, int from, int to, int words) {
    if (words > SMALL_WORDS) {
      memory.move(from, to, words);
      return;
    }
    // With != the JIT does not split this short loop for unrolling.
    for (int i = 0; i != words; i += 2) {
      memory.store(to + i, memory.load(from + i));
      memory.store(to + i + 1, memory.load(from + i + 1));
    }
  }
}
