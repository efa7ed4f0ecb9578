package io.jvmmemory.gc.parts;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Hands the pieces of a sliding compaction to workers in address order. A piece overwrites only
 * itself and lower ones, which have been handed out before it, so waiting for them always ends.
 */
final class SlideSchedule {
  /** The live objects of a range go to the range from {@code to} up to {@code toEnd}. */
  record Piece(int start, int end, int to, int toEnd) {}

  private final Workers workers;
  private final List<Piece> pieces;
  private final int[] ends;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicIntegerArray vacated;

  /** Takes pieces that are not empty, in address order. */
  SlideSchedule(Workers workers, List<Piece> pieces) {
    this.workers = workers;
    this.pieces = pieces;
    ends = pieces.stream().mapToInt(Piece::end).toArray();
    vacated = new AtomicIntegerArray(ends.length);
  }

  /** Returns the index of a piece that nobody has yet, or -1 if there is none. */
  int take() {
    int index = next.getAndIncrement();
    return index < ends.length ? index : -1;
  }

  /** Returns whether the pieces that this one overwrites have moved away. */
  boolean mayMove(int index) {
    Piece piece = pieces.get(index);
    int found = Arrays.binarySearch(ends, 0, index, piece.to() + 1);
    for (int lower = found < 0 ? ~found : found;
        lower < index && pieces.get(lower).start() < piece.toEnd();
        lower++) {
      if (vacated.get(lower) == 0) {
        return false;
      }
    }
    return true;
  }

  void awaitRoom(int index) {
    workers.await(() -> mayMove(index));
  }

  void finished(int index) {
    vacated.set(index, 1);
    workers.signal();
  }
}
