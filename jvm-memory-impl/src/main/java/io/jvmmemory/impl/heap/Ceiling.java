package io.jvmmemory.impl.heap;

import io.jvmmemory.collector.Memory;
import java.util.function.LongSupplier;

/**
 * A limit on what objects take that is lower than the size of the collector's spaces.
 *
 * @param bytes the limit
 * @param exemptBytes how much of what is in the spaces does not count
 */
record Ceiling(long bytes, LongSupplier exemptBytes) {
  /** Returns whether there is room for {@code words} more. The caller has the runtime's lock. */
  boolean admits(int words, Spaces spaces) {
    return spaces.takenBytes() - exemptBytes.getAsLong() + (long) words * Memory.WORD_BYTES
        <= bytes;
  }
}
