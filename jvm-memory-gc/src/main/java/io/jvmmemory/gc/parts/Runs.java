package io.jvmmemory.gc.parts;

/**
 * Goes through the runs of marked words, or of unmarked ones, in a range of a {@link MarkBitmap}.
 * It keeps the places where the bits of a block change, so no search has to wait for the last.
 */
public final class Runs {
  private final long[] blocks;
  private final int limit;
  private int block;
  private long changes;
  private int start;
  private int end;

  /** Takes the wanted bits of the first block of a range, with none below {@code from}. */
  Runs(long[] blocks, int from, int limit, long firstBits) {
    this.blocks = blocks;
    this.limit = limit;
    block = from >>> MarkBitmap.BLOCK_SHIFT;
    changes = firstBits ^ (firstBits << 1);
  }

  /** Moves to the next run, and returns whether there is one. */
  public boolean next() {
    start = nextChange();
    end = Math.min(limit, nextChange());
    return start < limit;
  }

  /** Returns the first address of the run. */
  public int start() {
    return start;
  }

  /** Returns the address just past the run, or else the end of the range. */
  public int end() {
    return end;
  }

  private int nextChange() {
    while (changes == 0) {
      if (block == limit >>> MarkBitmap.BLOCK_SHIFT) {
        return limit;
      }
      long carried = blocks[block] >>> (Long.SIZE - 1);
      long bits = blocks[++block];
      changes = bits ^ ((bits << 1) | carried);
    }
    int bit = Long.numberOfTrailingZeros(changes);
    changes &= changes - 1;
    return (block << MarkBitmap.BLOCK_SHIFT) + 2 * bit;
  }
}
