package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import java.util.Arrays;

/**
 * A set of the equal blocks, or regions, that a heap is cut into. Block 0 starts at {@link
 * io.jvmmemory.collector.Memory#start}, and the last may be short.
 */
public final class BlockSet {
  private final int base;
  private final int shift;
  private final long[] bits;

  /** Creates an empty set of blocks of {@code 1 << shift} words. */
  public BlockSet(CollectorContext context, int shift) {
    this.shift = shift;
    base = context.memory().start();
    bits = context.newLongTable(blockOf(context.memory().end()) / Long.SIZE + 1);
  }

  /** Returns the number of the block that holds {@code address}. */
  public int blockOf(int address) {
    return (address - base) >>> shift;
  }

  /** Adds a block. */
  public void add(int block) {
    bits[block >>> 6] |= 1L << block;
  }

  /** Removes a block. */
  public void remove(int block) {
    bits[block >>> 6] &= ~(1L << block);
  }

  /** Returns whether a block is in the set. */
  public boolean contains(int block) {
    return (bits[block >>> 6] & (1L << block)) != 0;
  }

  /** Returns whether {@code address}, which is not null, lies in one of the blocks. */
  public boolean covers(int address) {
    return contains(blockOf(address));
  }

  /** Removes all blocks. */
  public void clear() {
    Arrays.fill(bits, 0);
  }
}
