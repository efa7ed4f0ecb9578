package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.layout.SpaceSize;

/**
 * A space whose objects stay put. It allocates from the smallest hole that fits, splitting it, and
 * otherwise from the free end (the wilderness). The sweep coalesces neighbouring holes.
 */
public final class FreeListSpace extends ContiguousSpace {
  private final FreeLists holes;

  /**
   * Places an empty space at {@code start}: {@link Memory#start}, or another's {@link
   * #reservedEnd}.
   */
  public FreeListSpace(CollectorContext context, SpaceSize size, int start) {
    super(context.memory(), size, start);
    holes = new FreeLists(context);
  }

  @Override
  public int freeWords() {
    return holes.totalWords() + (limit() - top());
  }

  @Override
  public int largestFreeWords() {
    return Math.max(holes.largestWords(), limit() - top());
  }

  @Override
  public long claim(int minWords, int maxWords) {
    int hole = holes.takeBestFit(minWords);
    if (hole == 0) {
      return bump(minWords, maxWords);
    }
    int holeEnd = memory.next(hole);
    int end = hole + Math.min(maxWords, holeEnd - hole);
    removeGaps(holeEnd - hole);
    free(end, holeEnd);
    return Extent.of(hole, end);
  }

  @Override
  public void unclaim(int start, int end) {
    free(start, end);
  }

  @Override
  public void release(int start, int end) {
    free(start, end);
  }

  /** Frees everything that is not marked. It reads the bitmap, and none of the objects. */
  public void sweep(MarkBitmap marks) {
    holes.clear();
    forgetGaps();
    int end = top();
    for (int dead = marks.nextUnmarked(start(), end); dead < end; ) {
      int live = marks.nextMarked(dead, end);
      free(dead, live);
      dead = marks.nextUnmarked(live, end);
    }
  }

  private void free(int start, int end) {
    if (end == top()) {
      setTop(start);
      return;
    }
    addGap(start, end);
    if (end - start >= Memory.MIN_OBJECT_WORDS) {
      holes.add(start, end - start);
    }
  }
}
