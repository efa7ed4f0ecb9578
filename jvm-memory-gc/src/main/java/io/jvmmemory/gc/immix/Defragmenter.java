package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.gc.parts.BlockSet;
import io.jvmmemory.gc.parts.Evacuator;
import java.util.stream.IntStream;

/**
 * Chooses the blocks that a collection evacuates. It goes by the last sweep, and assumes that all
 * that was alive then or allocated since has to be copied.
 */
final class Defragmenter {
  /**
   * Unless memory is running out, a block is worth evacuating if one part in this many is waste.
   */
  private static final int WORTHWHILE_SHARE = 16;

  private final Grid grid;
  private final ImmixSpace space;
  private final FreeLines lines;
  private final BlockSet candidates;

  /** Blocks that are not worth trying to empty for the present request. */
  private final BlockSet stuck;

  // The adjacent blocks that the last choice was to empty for a request.
  private int windowStart;
  private int windowEnd;

  Defragmenter(CollectorContext context, Grid grid, ImmixSpace space) {
    this.grid = grid;
    this.space = space;
    lines = space.lines();
    candidates = new BlockSet(context, grid.blockShift());
    stuck = new BlockSet(context, grid.blockShift());
  }

  /** Returns the blocks chosen last. Their free lines are taken, so that no copy goes there. */
  BlockSet candidates() {
    return candidates;
  }

  /**
   * Chooses the most wasteful blocks that the free lines can take, and returns whether there are
   * any.
   */
  boolean chooseFragmented() {
    forgetStuck();
    candidates.clear();
    return addWasteful(grid.blockWords() / WORTHWHILE_SHARE, /* withLarge= */ false);
  }

  /**
   * Chooses adjacent blocks to empty for an object of {@code words}, and wasteful ones with the
   * room that is left. While there is too little for the former, the latter come first.
   *
   * @return whether there are any
   */
  boolean chooseFor(int words) {
    candidates.clear();
    long cost = findWindow(words);
    if (cost > lines.totalWords() && addWasteful(grid.lineWords(), /* withLarge= */ true)) {
      windowEnd = windowStart;
      return true;
    }
    boolean hasWindow = windowStart < windowEnd;
    if (hasWindow) {
      // An object is copied if it starts in a candidate.
      candidates.add(space.largeObjects().firstBlockOfObjectEntering(windowStart));
      IntStream.range(windowStart, windowEnd).forEach(this::add);
    }
    addWasteful(grid.lineWords(), /* withLarge= */ true);
    return hasWindow;
  }

  /** Notes, after the sweep, which blocks hold pinned objects or could not be emptied. */
  void learnFrom(Evacuator evacuator) {
    for (int block = 0; block < grid.blockCount(); block++) {
      boolean stayed = block >= windowStart && block < windowEnd && !lines.isFree(block);
      if (stayed || evacuator.hasPinned(block)) {
        stuck.add(block);
      }
    }
  }

  void forgetStuck() {
    stuck.clear();
  }

  /**
   * Sets the window to the blocks with the least to copy, and returns the free words needed to
   * empty it.
   */
  private long findWindow(int words) {
    windowEnd = windowStart;
    long least = Long.MAX_VALUE;
    long effort = 0;
    int first = 0;
    for (int last = 0; last < grid.blockCount(); last++) {
      if (stuck.contains(last)) {
        first = last + 1;
        effort = 0;
        continue;
      }
      effort += effortOf(last);
      while (first < last && grid.endOf(last) - grid.endOf(first) >= words) {
        effort -= effortOf(first++);
      }
      if (grid.endOf(last) - grid.startOf(first) >= words && effort < least) {
        least = effort;
        windowStart = first;
        windowEnd = last + 1;
      }
    }
    return windowStart < windowEnd
        ? IntStream.range(windowStart, windowEnd).mapToLong(this::costOf).sum()
        : Long.MAX_VALUE;
  }

  /** A large object is the hardest to find room for. */
  private int effortOf(int block) {
    return liveIn(block) + (space.largeObjects().occupies(block) ? grid.blockWords() : 0);
  }

  private boolean addWasteful(int minWaste, boolean withLarge) {
    long[] byWaste =
        IntStream.range(0, grid.blockCount())
            .filter(
                block ->
                    space.wasteIn(block) >= minWaste
                        && !stuck.contains(block)
                        && !candidates.contains(block))
            .filter(block -> withLarge || !space.largeObjects().occupies(block))
            .mapToLong(block -> (long) -space.wasteIn(block) << Integer.SIZE | block)
            .sorted()
            .toArray();
    long toCopy =
        IntStream.range(0, grid.blockCount())
            .filter(candidates::contains)
            .mapToLong(this::costOf)
            .sum();
    long room = lines.totalWords() - toCopy;
    boolean added = false;
    for (int i = 0; i < byWaste.length && costOf((int) byWaste[i]) <= room; i++) {
      room -= costOf((int) byWaste[i]);
      add((int) byWaste[i]);
      added = true;
    }
    return added;
  }

  private void add(int block) {
    candidates.add(block);
    lines.takeAllIn(block);
  }

  /** Returns the free words that evacuating a block takes: its own, and those for its objects. */
  private int costOf(int block) {
    return grid.wordsOf(block) - space.wasteIn(block);
  }

  private int liveIn(int block) {
    return costOf(block) - lines.wordsIn(block);
  }
}
