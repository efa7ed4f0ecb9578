package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.Allocator;
import io.jvmmemory.gc.parts.Extent;

/**
 * Finds room for new objects and for copies alike.
 *
 * <p>It bumps through the holes of recyclable blocks in address order, and then through free
 * blocks. A medium object, one larger than a line, that does not fit the current hole goes to an
 * overflow block, so that no hole is skipped for its sake. Only large objects span blocks.
 */
final class LineAllocator implements Allocator {
  private final Memory memory;
  private final Grid grid;
  private final FreeLines lines;
  private final LargeObjects large;
  private final Bump hole = new Bump();
  private final Bump overflow = new Bump();

  // Where the searches go on: for a recyclable block, a free one, and any hole that fits.
  private int nextRecyclable;
  private int nextFree;
  private int rover;

  LineAllocator(Memory memory, Grid grid, FreeLines lines, LargeObjects large) {
    this.memory = memory;
    this.grid = grid;
    this.lines = lines;
    this.large = large;
  }

  int freeWords() {
    return lines.totalWords() + hole.words() + overflow.words();
  }

  int largestFreeWords() {
    return Math.max(lines.longestWords(), Math.max(hole.words(), overflow.words()));
  }

  @Override
  public long claim(int minWords, int maxWords) {
    if (grid.isLarge(minWords)) {
      return large.claim(minWords);
    }
    if (minWords <= hole.words() || (minWords <= grid.lineWords() && hole.moveTo(nextHole()))) {
      return hole.claim(maxWords);
    }
    if (minWords <= overflow.words() || overflow.moveTo(nextOverflow(minWords))) {
      return overflow.claim(minWords);
    }
    return Extent.NONE;
  }

  /** Takes back the end of any claim, not only of the last. */
  @Override
  public void unclaim(int start, int end) {
    if (!hole.takeBack(start, end)) {
      free(start, end);
    }
  }

  /** Gives up the current holes, and starts the searches anew. */
  void reset() {
    hole.retire();
    overflow.retire();
    nextRecyclable = 0;
    nextFree = 0;
    rover = 0;
  }

  /** Frees the whole lines of a range, makes gaps of the rest, and returns the size of those. */
  int free(int start, int end) {
    int first = grid.ceilToLine(start);
    int last = grid.floorToLine(end);
    if (first >= last) {
      memory.makeGap(start, end);
      return end - start;
    }
    memory.makeGap(start, first);
    lines.add(first, last);
    memory.makeGap(last, end);
    return (first - start) + (end - last);
  }

  private long nextHole() {
    for (; nextRecyclable < grid.blockCount(); nextRecyclable++) {
      if (lines.wordsIn(nextRecyclable) > 0
          && !lines.isFree(nextRecyclable)
          && !large.occupies(nextRecyclable)) {
        return lines.takeHole(nextRecyclable, grid.lineWords());
      }
    }
    return nextOverflow(grid.lineWords());
  }

  /** Takes a free block or, when there are none, any hole that fits. */
  private long nextOverflow(int words) {
    for (; nextFree < grid.blockCount(); nextFree++) {
      if (lines.isFree(nextFree) && lines.wordsIn(nextFree) >= words) {
        return lines.takeHole(nextFree, words);
      }
    }
    for (int left = grid.blockCount(); left > 0; left--) {
      if (lines.longestIn(rover) >= words) {
        return lines.takeHole(rover, words);
      }
      rover = (rover + 1) % grid.blockCount();
    }
    return Extent.NONE;
  }

  /** A hole that is being filled. Its rest is a gap. */
  private final class Bump {
    private int bottom;
    private int top;
    private int limit;

    int words() {
      return limit - top;
    }

    long claim(int maxWords) {
      int start = top;
      top += Math.min(maxWords, words());
      memory.makeGap(top, limit);
      return Extent.of(start, top);
    }

    boolean takeBack(int start, int end) {
      if (end != top || start < bottom) {
        return false;
      }
      top = start;
      memory.makeGap(top, limit);
      return true;
    }

    /** Goes on in {@code extent}, and returns true, unless that is {@link Extent#NONE}. */
    boolean moveTo(long extent) {
      if (extent == Extent.NONE) {
        return false;
      }
      retire();
      bottom = Extent.start(extent);
      top = bottom;
      limit = Extent.end(extent);
      return true;
    }

    void retire() {
      free(top, limit);
      bottom = 0;
      top = 0;
      limit = 0;
    }
  }
}
