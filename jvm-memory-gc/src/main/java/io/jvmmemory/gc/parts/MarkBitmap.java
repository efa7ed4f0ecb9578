package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Space;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * One bit for every 8 bytes of the heap. All the bits of a live object are set, not only its first,
 * so that free ranges and forwarding addresses follow from the bitmap alone.
 */
public final class MarkBitmap {
  /** Log2 of the words that one {@code long} of the bitmap, a block, covers. */
  static final int BLOCK_SHIFT = 7;

  private static final int BLOCK_WORDS = 1 << BLOCK_SHIFT;

  private static final VarHandle BLOCK = MethodHandles.arrayElementVarHandle(long[].class);

  private final long[] blocks;

  /** Creates a clear bitmap for the whole heap. */
  public MarkBitmap(CollectorContext context) {
    this(context, context.memory().end());
  }

  /** Creates a clear bitmap for the addresses up to {@code end}. */
  public MarkBitmap(CollectorContext context, int end) {
    blocks = context.newLongTable((end >>> BLOCK_SHIFT) + 1);
  }

  /** Clears the bits of all objects in {@code space}. */
  public void clear(Space space) {
    space.forEachRange(
        (start, end) ->
            Arrays.fill(blocks, start >>> BLOCK_SHIFT, (end + BLOCK_WORDS - 1) >>> BLOCK_SHIFT, 0));
  }

  /** Clears the bits of a range, and no others. */
  public void clearRange(int start, int end) {
    if (start < end) {
      int first = start >>> BLOCK_SHIFT;
      int last = (end - 1) >>> BLOCK_SHIFT;
      long keptBelow = blocks[first] & ~bitsFrom(start);
      long keptAbove = blocks[last] & ~bitsBefore(end);
      Arrays.fill(blocks, first, last + 1, 0);
      blocks[first] |= keptBelow;
      blocks[last] |= keptAbove;
    }
  }

  /** Counts the marked words of a range. */
  public int markedWords(int start, int end) {
    int words = markedWordsInBlockBefore(end) - markedWordsInBlockBefore(start);
    for (int block = start >>> BLOCK_SHIFT; block < end >>> BLOCK_SHIFT; block++) {
      words += markedWordsIn(block);
    }
    return words;
  }

  /** Returns whether the bit of {@code address} is set. */
  public boolean isMarked(int address) {
    return (blocks[address >>> BLOCK_SHIFT] & bit(address)) != 0;
  }

  /** Sets the first bit of {@code object}, and returns whether it was clear. */
  public boolean tryMark(int object) {
    int block = object >>> BLOCK_SHIFT;
    long bits = blocks[block];
    if ((bits & bit(object)) != 0) {
      return false;
    }
    blocks[block] = bits | bit(object);
    return true;
  }

  /** Sets the bits of a range that is not empty. */
  public void markRange(int start, int end) {
    int first = start >>> BLOCK_SHIFT;
    int last = (end - 1) >>> BLOCK_SHIFT;
    long beforeEnd = bitsBefore(end);
    if (first == last) {
      blocks[first] |= bitsFrom(start) & beforeEnd;
    } else {
      blocks[first] |= bitsFrom(start);
      for (int block = first + 1; block < last; block++) {
        blocks[block] = -1L;
      }
      blocks[last] |= beforeEnd;
    }
  }

  /**
   * Returns the first marked address from {@code start} on, or {@code end} if none is before it.
   */
  public int nextMarked(int start, int end) {
    return find(start, end, 0);
  }

  /**
   * Returns the first unmarked address from {@code start} on, or {@code end} if none is before it.
   */
  public int nextUnmarked(int start, int end) {
    return find(start, end, -1L);
  }

  /** Returns the runs of marked words in a range. Its bits must not change while they are read. */
  public Runs markedRuns(int start, int end) {
    return new Runs(blocks, start, end, blocks[start >>> BLOCK_SHIFT] & bitsFrom(start));
  }

  /** Does the same for the unmarked words. */
  public Runs unmarkedRuns(int start, int end) {
    return new Runs(blocks, start, end, ~blocks[start >>> BLOCK_SHIFT] & bitsFrom(start));
  }

  /**
   * Returns where the run of clear bits that ends at {@code end} starts, at {@code start} or later.
   */
  int startOfUnmarked(int start, int end) {
    int block = end >>> BLOCK_SHIFT;
    long bits = blocks[block] & ~bitsFrom(end);
    while (bits == 0 && block > start >>> BLOCK_SHIFT) {
      bits = blocks[--block];
    }
    return Math.max(start, ((block + 1) << BLOCK_SHIFT) - 2 * Long.numberOfLeadingZeros(bits));
  }

  /**
   * Marks an object while other threads mark too, and returns whether this one was the first to set
   * its last bit. An object within one block takes one atomic operation.
   */
  boolean claim(int object, int end) {
    int first = object >>> BLOCK_SHIFT;
    int last = (end - 1) >>> BLOCK_SHIFT;
    long bits = (-1L >>> -(end >>> 1)) & (first == last ? bitsFrom(object) : -1L);
    if (((long) BLOCK.getAndBitwiseOr(blocks, last, bits) & bit(end - 1)) != 0) {
      return false;
    }
    if (first != last) {
      Arrays.fill(blocks, first + 1, last, -1L);
      long unused = (long) BLOCK.getAndBitwiseOr(blocks, first, bitsFrom(object));
    }
    return true;
  }

  /** Returns the bit of {@code address} as a number, for code that must not branch on it. */
  int bitAt(int address) {
    return (int) (blocks[address >>> BLOCK_SHIFT] >>> (address >>> 1)) & 1;
  }

  /** Is {@link #tryMark} for code that must not branch on it: 1 is true. */
  int markAndCount(int object) {
    long bits = blocks[object >>> BLOCK_SHIFT];
    blocks[object >>> BLOCK_SHIFT] = bits | bit(object);
    return (int) (~bits >>> (object >>> 1)) & 1;
  }

  int blockCount() {
    return blocks.length;
  }

  int markedWordsIn(int block) {
    return 2 * Long.bitCount(blocks[block]);
  }

  /** Counts the marked words between the start of the block of {@code address} and itself. */
  int markedWordsInBlockBefore(int address) {
    return 2 * Long.bitCount(blocks[address >>> BLOCK_SHIFT] & ~bitsFrom(address));
  }

  private int find(int start, int end, long inversion) {
    int block = start >>> BLOCK_SHIFT;
    int last = end >>> BLOCK_SHIFT;
    long bits = (blocks[block] ^ inversion) & bitsFrom(start);
    while (bits == 0) {
      if (++block > last) {
        return end;
      }
      bits = blocks[block] ^ inversion;
    }
    return Math.min(end, (block << BLOCK_SHIFT) + 2 * Long.numberOfTrailingZeros(bits));
  }

  // A shift uses only the low six bits of its distance, which are the position within the block.
  private static long bit(int address) {
    return 1L << (address >>> 1);
  }

  private static long bitsFrom(int address) {
    return -1L << (address >>> 1);
  }

  /** Returns the bits below {@code end} in the block of the word just before it. */
  private static long bitsBefore(int end) {
    return -1L >>> -(end >>> 1);
  }
}
