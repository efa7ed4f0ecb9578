package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.gc.parts.Allocator;
import io.jvmmemory.gc.parts.Compactor;
import io.jvmmemory.gc.parts.Extent;
import io.jvmmemory.gc.parts.MarkBitmap;
import java.util.stream.IntStream;

/**
 * Slides the whole heap. Evacuation gains only about as much as is free, and stalls when all that
 * is free is single lines and the objects are larger.
 */
final class LastCompaction {
  private final Grid grid;
  private final ImmixSpace space;
  private final MarkBitmap marks;
  private final Compactor compactor;
  private boolean blocked;

  LastCompaction(CollectorContext context, Grid grid, ImmixSpace space, MarkBitmap marks) {
    this.grid = grid;
    this.space = space;
    this.marks = marks;
    compactor = new Compactor(context, marks);
  }

  /**
   * Compacts the marked objects and moves their marks, unless one is pinned. A sweep must follow.
   */
  void run(Cycle cycle) {
    PinFinder pins = new PinFinder();
    cycle.newTrace().roots(pins);
    blocked = pins.found;
    if (blocked) {
      return;
    }
    cycle.phase("compact");
    Slide slide = new Slide(grid.start());
    compactor.compact(cycle, new long[] {Extent.of(grid.start(), grid.end())}, slide);
    IntStream.range(0, grid.blockCount()).forEach(space.lines()::takeAllIn);
    marks.clear(space);
    // With no marks, this forgets every large object: they now lie among the others.
    space.largeObjects().sweep(marks, /* all= */ true);
    if (slide.top > grid.start()) {
      marks.markRange(grid.start(), slide.top);
    }
  }

  /** Returns whether a pinned object stopped the last run. */
  boolean wasBlocked() {
    return blocked;
  }

  private static final class Slide implements Allocator {
    private int top;

    Slide(int start) {
      top = start;
    }

    @Override
    public long claim(int minWords, int maxWords) {
      top += maxWords;
      return Extent.of(top - maxWords, top);
    }

    @Override
    public void unclaim(int start, int end) {
      top = start;
    }
  }

  private static final class PinFinder implements Tracer {
    private boolean found;

    @Override
    public void pin(int object) {
      found = true;
    }

    @Override
    public int trace(int object) {
      return object;
    }

    @Override
    public void drain() {}

    @Override
    public int survivorOf(int object) {
      return object;
    }
  }
}
