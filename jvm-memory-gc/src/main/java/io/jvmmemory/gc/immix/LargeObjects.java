package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.gc.parts.AddressStack;
import io.jvmmemory.gc.parts.Extent;
import io.jvmmemory.gc.parts.MarkBitmap;

/**
 * The large-object space: runs of lines, which may span blocks. Its blocks come from the same pool
 * as all others, and go back when their last large object dies.
 */
final class LargeObjects {
  private final CollectorContext context;
  private final Grid grid;
  private final FreeLines lines;

  /** How many large objects reach into each block. */
  private final int[] counts;

  // The start and end of each object, apart for those allocated since the last sweep.
  private final AddressStack young;
  private AddressStack old;

  /** The block at which the last search ended. */
  private int rover;

  LargeObjects(CollectorContext context, Grid grid, FreeLines lines) {
    this.context = context;
    this.grid = grid;
    this.lines = lines;
    counts = context.newIntTable(grid.blockCount());
    young = new AddressStack(context);
    old = new AddressStack(context);
  }

  boolean occupies(int block) {
    return counts[block] > 0;
  }

  /**
   * Returns the block in which the object starts that reaches into {@code block} from below, or
   * else that block.
   */
  int firstBlockOfObjectEntering(int block) {
    int boundary = grid.startOf(block);
    for (int i = 0; i < old.size(); i += 2) {
      if (old.get(i) < boundary && old.get(i + 1) > boundary) {
        return grid.blockOf(old.get(i));
      }
    }
    return block;
  }

  /** Returns the extent of a new object, or {@link Extent#NONE}. */
  long claim(int words) {
    int start = lines.find(rover, words);
    if (start == 0) {
      start = lines.find(0, words);
    }
    if (start == 0) {
      return Extent.NONE;
    }
    int end = start + words;
    lines.take(start, grid.ceilToLine(end));
    context.memory().makeGap(end, grid.ceilToLine(end));
    rover = grid.blockOf(end);
    young.push(start);
    young.push(end);
    count(start, end, 1);
    return Extent.of(start, end);
  }

  /** Forgets the objects that are not marked, among the young ones or among all. */
  void sweep(MarkBitmap marks, boolean all) {
    if (all) {
      AddressStack earlier = old;
      old = new AddressStack(context);
      keepMarked(earlier, marks);
    }
    keepMarked(young, marks);
    rover = 0;
  }

  private void keepMarked(AddressStack objects, MarkBitmap marks) {
    while (!objects.isEmpty()) {
      int end = objects.pop();
      int start = objects.pop();
      if (marks.isMarked(start)) {
        old.push(start);
        old.push(end);
      } else {
        count(start, end, -1);
      }
    }
    objects.release();
  }

  private void count(int start, int end, int change) {
    for (int block = grid.blockOf(start); block <= grid.blockOf(end - 1); block++) {
      counts[block] += change;
    }
  }
}
