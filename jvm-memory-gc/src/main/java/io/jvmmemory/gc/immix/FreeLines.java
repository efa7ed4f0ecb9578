package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.parts.Extent;

/**
 * The lines that hold nothing. A run of them is a <em>hole</em>. Each block has a summary of its
 * holes, so that searches pass over blocks and not lines.
 */
final class FreeLines {
  private static final int STALE = -1;

  private final Grid grid;
  private final LineSet free;

  /** The lines that were taken since they were last swept, which is where all young objects are. */
  private final LineSet taken;

  private final int[] freeWords;

  // The sizes of a block's longest hole, and of those at its two ends.
  private final int[] longest;
  private final int[] head;
  private final int[] tail;

  private int totalWords;

  FreeLines(CollectorContext context, Grid grid) {
    this.grid = grid;
    free = new LineSet(context, grid);
    taken = new LineSet(context, grid);
    freeWords = context.newIntTable(grid.blockCount());
    longest = context.newIntTable(grid.blockCount());
    head = context.newIntTable(grid.blockCount());
    tail = context.newIntTable(grid.blockCount());
    add(grid.start(), grid.end());
  }

  int totalWords() {
    return totalWords;
  }

  int wordsIn(int block) {
    return freeWords[block];
  }

  boolean isFree(int block) {
    return freeWords[block] == grid.wordsOf(block);
  }

  /** Frees whole lines. */
  void add(int start, int end) {
    free.add(start, end);
    taken.remove(start, end);
    count(start, end, 1);
  }

  /** Takes whole free lines. */
  void take(int start, int end) {
    free.remove(start, end);
    taken.add(start, end);
    count(start, end, -1);
  }

  void takeAllIn(int block) {
    free.forEachRun(grid.startOf(block), grid.endOf(block), this::take);
  }

  /**
   * Takes the first hole of at least {@code words} in a block that has one, and returns its extent.
   */
  long takeHole(int block, int words) {
    int start = firstFit(block, words);
    int end = free.nextOut(start, grid.endOf(block));
    take(start, end);
    return Extent.of(start, end);
  }

  /** Counts every line that is not free as taken, so that it is swept again. */
  void retakeOccupied() {
    forEachOccupied(taken::add);
  }

  /** Visits the lines taken since the last call, for the visitor to free those that it can. */
  void drainTaken(Space.RangeVisitor visitor) {
    taken.forEachRun(
        grid.start(),
        grid.end(),
        (start, end) -> {
          taken.remove(start, end);
          visitor.visit(start, end);
        });
  }

  /** Visits the runs of lines that are not free. */
  void forEachOccupied(Space.RangeVisitor visitor) {
    for (int start = free.nextOut(grid.start(), grid.end()); start < grid.end(); ) {
      int end = free.nextIn(start, grid.end());
      visitor.visit(start, end);
      start = free.nextOut(end, grid.end());
    }
  }

  int longestIn(int block) {
    if (longest[block] == STALE) {
      summarise(block);
    }
    return longest[block];
  }

  /** Returns the size of the longest hole, which may span blocks. */
  int longestWords() {
    int most = 0;
    int run = 0;
    for (int block = 0; block < freeWords.length; block++) {
      int within = longestIn(block);
      most = Math.max(most, Math.max(within, run + head[block]));
      run = runAfter(block, run);
    }
    return most;
  }

  /** Returns the start of the first hole of at least {@code words}, from a block on, or else 0. */
  int find(int firstBlock, int words) {
    int run = 0;
    for (int block = firstBlock; block < freeWords.length; block++) {
      int within = longestIn(block);
      if (run + head[block] >= words) {
        return grid.startOf(block) - run;
      }
      if (within >= words) {
        return firstFit(block, words);
      }
      run = runAfter(block, run);
    }
    return 0;
  }

  /** Returns the free words that lead up to the end of a block, given those up to its start. */
  private int runAfter(int block, int run) {
    return isFree(block) ? run + freeWords[block] : tail[block];
  }

  private int firstFit(int block, int words) {
    int blockEnd = grid.endOf(block);
    int start = grid.startOf(block);
    for (int end = start; end - start < words; end = free.nextOut(start, blockEnd)) {
      start = free.nextIn(end, blockEnd);
    }
    return start;
  }

  private void summarise(int block) {
    int blockStart = grid.startOf(block);
    int blockEnd = grid.endOf(block);
    longest[block] = 0;
    head[block] = free.nextOut(blockStart, blockEnd) - blockStart;
    tail[block] = 0;
    free.forEachRun(
        blockStart,
        blockEnd,
        (start, end) -> {
          longest[block] = Math.max(longest[block], end - start);
          tail[block] = end == blockEnd ? end - start : 0;
        });
  }

  private void count(int start, int end, int sign) {
    totalWords += sign * (end - start);
    for (int block = grid.blockOf(start); block <= grid.blockOf(end - 1); block++) {
      freeWords[block] +=
          sign * (Math.min(end, grid.endOf(block)) - Math.max(start, grid.startOf(block)));
      longest[block] = STALE;
    }
  }
}
