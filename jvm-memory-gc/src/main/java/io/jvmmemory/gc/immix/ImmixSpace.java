package io.jvmmemory.gc.immix;

import static io.jvmmemory.collector.Memory.bytes;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.parts.Extent;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Runs;
import io.jvmmemory.heap.SpaceUsage;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The whole heap, as blocks of lines. A line is free if no word of it is marked, so lines need no
 * marks of their own. What is dead in the other lines is <em>waste</em>, and lies in gaps.
 */
final class ImmixSpace implements Space {
  /** How much of the headroom is never given up, since defragmenting has to start somewhere. */
  private static final int KEPT_BLOCKS = 2;

  private static final int STARVED_SHARE = 8;

  private final String name;
  private final Memory memory;
  private final Grid grid;
  private final MarkBitmap marks;
  private final FreeLines lines;
  private final LargeObjects large;
  private final LineAllocator allocator;

  /** The waste of each block, as the sweeps found it. */
  private final int[] waste;

  private final int wantedHeadroom;
  private int headroom;
  private int sweptWaste;
  private int sweptFree;
  private int liveWords;
  private int allocatedWords;

  /** Where the search for a gap goes on while the heap is exhausted, or else 0. */
  private int nextGap;

  ImmixSpace(CollectorContext context, Grid grid, MarkBitmap marks) {
    this.grid = grid;
    this.marks = marks;
    memory = context.memory();
    name = context.geometry().spaces().get(0).name();
    lines = new FreeLines(context, grid);
    large = new LargeObjects(context, grid, lines);
    allocator = new LineAllocator(context.memory(), grid, lines, large);
    waste = context.newIntTable(grid.blockCount());
    wantedHeadroom =
        grid.floorToLine((int) (grid.words() * context.options().get(Immix.HEADROOM) / 100));
    headroom = wantedHeadroom;
  }

  /**
   * Grants room, if that leaves the headroom. After a collection it leaves only the part that is
   * always kept.
   */
  boolean allocate(AllocationRequest request) {
    if (nextGap == 0 && allocateInLines(request)) {
      return true;
    }
    if (request.attempt() == AllocationRequest.Attempt.LAST) {
      nextGap = grid.start();
    }
    return nextGap != 0 && allocateInWaste(request);
  }

  /**
   * Serves an exhausted heap from the gaps in live lines. No sweep of young lines would find such
   * an object, so it is marked at once.
   */
  private boolean allocateInWaste(AllocationRequest request) {
    int words = request.words();
    for (int dead = marks.nextUnmarked(nextGap, grid.end()); dead < grid.end(); ) {
      int live = marks.nextMarked(dead, grid.end());
      boolean hasFreeLines = grid.ceilToLine(dead) < grid.floorToLine(live);
      int end = hasFreeLines ? grid.ceilToLine(dead) : live;
      if (end - dead >= words) {
        nextGap = dead + words;
        memory.makeGap(nextGap, end);
        marks.markRange(dead, nextGap);
        liveWords += words;
        request.grant(dead, nextGap);
        return true;
      }
      dead = marks.nextUnmarked(hasFreeLines ? grid.floorToLine(live) : live, grid.end());
    }
    nextGap = 0;
    return false;
  }

  private boolean allocateInLines(AllocationRequest request) {
    int words = request.words();
    int spare =
        allocator.freeWords()
            - (request.attempt() == AllocationRequest.Attempt.FIRST ? headroom : keptWords());
    if (words > spare) {
      return false;
    }
    long extent =
        allocator.claim(words, Math.min(spare, words + request.bufferWords(grid.words())));
    if (extent == Extent.NONE) {
      return false;
    }
    allocatedWords += Extent.end(extent) - Extent.start(extent);
    request.grant(Extent.start(extent), Extent.end(extent));
    return true;
  }

  /** Returns whether an object could be allocated right after a sweep. */
  boolean fits(int words) {
    if (words > lines.totalWords() - keptWords()) {
      return false;
    }
    return grid.isLarge(words)
        ? lines.find(0, words) != 0
        : IntStream.range(0, grid.blockCount()).anyMatch(block -> lines.longestIn(block) >= words);
  }

  /** Returns the free words that the program never gets. */
  int keptWords() {
    return Math.min(wantedHeadroom, KEPT_BLOCKS * grid.blockWords());
  }

  /** Returns the size of what the sweeps found alive. */
  int liveWords() {
    return liveWords;
  }

  int wasteIn(int block) {
    return waste[block];
  }

  /** Returns whether waste was more than {@code percent} of all that the last sweep left unused. */
  boolean isFragmented(int percent) {
    return 100L * sweptWaste > (long) percent * (sweptWaste + sweptFree);
  }

  /** Returns whether the last sweep left the program far less room than it left as waste. */
  boolean isStarved() {
    return sweptFree - headroom < sweptWaste / STARVED_SHARE;
  }

  FreeLines lines() {
    return lines;
  }

  LargeObjects largeObjects() {
    return large;
  }

  LineAllocator allocator() {
    return allocator;
  }

  /**
   * Frees what is not marked in the lines that were taken since the last sweep, and reads no
   * others.
   */
  void sweepYoung() {
    allocator.reset();
    large.sweep(marks, /* all= */ false);
    sweepTaken();
  }

  /** Frees all that is not marked. */
  void sweepAll() {
    allocator.reset();
    large.sweep(marks, /* all= */ true);
    Arrays.fill(waste, 0);
    sweptWaste = 0;
    liveWords = 0;
    lines.retakeOccupied();
    sweepTaken();
  }

  @Override
  public SpaceUsage usage() {
    return new SpaceUsage(
        name,
        bytes(liveWords + allocatedWords),
        bytes(allocator.freeWords()),
        bytes(allocator.largestFreeWords()),
        bytes(grid.words()),
        bytes(grid.words()));
  }

  @Override
  public boolean contains(int address) {
    return address >= grid.start() && address < grid.end();
  }

  @Override
  public void forEachRange(RangeVisitor visitor) {
    lines.forEachOccupied(visitor);
  }

  @Override
  public void release(int start, int end) {
    allocatedWords -= end - start;
    allocator.unclaim(start, end);
  }

  private void sweepTaken() {
    lines.drainTaken(
        (start, end) -> {
          for (int block = grid.blockOf(start); block <= grid.blockOf(end - 1); block++) {
            sweep(block, Math.max(start, grid.startOf(block)), Math.min(end, grid.endOf(block)));
          }
        });
    allocatedWords = 0;
    nextGap = 0;
    sweptFree = lines.totalWords();
    // A nearly full heap must not be collected for every allocation.
    headroom = Math.max(keptWords(), Math.min(wantedHeadroom, grid.floorToLine(sweptFree / 2)));
  }

  private void sweep(int block, int start, int end) {
    int deadWords = 0;
    int wasted = 0;
    for (Runs dead = marks.unmarkedRuns(start, end); dead.next(); ) {
      deadWords += dead.end() - dead.start();
      wasted += allocator.free(dead.start(), dead.end());
    }
    liveWords += end - start - deadWords;
    waste[block] += wasted;
    sweptWaste += wasted;
  }
}
