package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.parts.MarkBitmap;

/** One bit for each line. Its methods take and return the addresses at which lines start. */
final class LineSet {
  private final MarkBitmap bits;

  /** A bitmap has a bit for every two addresses, so that is what a line is scaled down to. */
  private final int scale;

  LineSet(CollectorContext context, Grid grid) {
    scale = grid.lineShift() - 1;
    bits = new MarkBitmap(context, grid.end() >>> scale);
  }

  void add(int start, int end) {
    bits.markRange(start >>> scale, end >>> scale);
  }

  void remove(int start, int end) {
    bits.clearRange(start >>> scale, end >>> scale);
  }

  /** Returns the first line of a range that is in the set, or else {@code end}. */
  int nextIn(int start, int end) {
    return bits.nextMarked(start >>> scale, end >>> scale) << scale;
  }

  /** Returns the first line of a range that is not in the set, or else {@code end}. */
  int nextOut(int start, int end) {
    return bits.nextUnmarked(start >>> scale, end >>> scale) << scale;
  }

  /** Visits the runs of lines in a range. The visitor may remove the one that it is given. */
  void forEachRun(int start, int end, Space.RangeVisitor visitor) {
    for (int run = nextIn(start, end); run < end; ) {
      int runEnd = nextOut(run, end);
      visitor.visit(run, runEnd);
      run = nextIn(runEnd, end);
    }
  }
}
