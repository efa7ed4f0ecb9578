package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.layout.SpaceSize;
import org.jspecify.annotations.Nullable;

/**
 * A space whose objects stay put. It allocates from the smallest hole that fits, splitting it, and
 * otherwise from the free end (the wilderness). The sweep coalesces neighbouring holes.
 */
public final class FreeListSpace extends ContiguousSpace {
  private static final int LAZY_SWEEP_WORDS = 4096;

  private final FreeLists holes;

  /** Pairs of a start and an end. */
  private final AddressStack claims;

  private boolean notesClaims;

  // The bitmap of a sweep in progress, the range that it has yet to cover, and the dead words
  // there.
  private @Nullable MarkBitmap sweeping;
  private int swept;
  private int sweepEnd;
  private int unsweptWords;

  /**
   * Places an empty space at {@code start}: {@link Memory#start}, or another's {@link
   * #reservedEnd}.
   */
  public FreeListSpace(CollectorContext context, SpaceSize size, int start) {
    super(context.memory(), size, start);
    holes = new FreeLists(context);
    claims = new AddressStack(context);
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
  public int occupiedWords() {
    return super.occupiedWords() - unsweptWords;
  }

  @Override
  public long claim(int minWords, int maxWords) {
    long extent = take(minWords, maxWords);
    while (extent == Extent.NONE && sweeping != null) {
      sweepStep(LAZY_SWEEP_WORDS);
      extent = take(minWords, maxWords);
    }
    if (notesClaims && extent != Extent.NONE) {
      note(Extent.start(extent), Extent.end(extent));
    }
    return extent;
  }

  @Override
  public void unclaim(int start, int end) {
    free(start, end);
  }

  @Override
  public void release(int start, int end) {
    free(start, end);
  }

  /** Leaves out what a sweep in progress has yet to free, whose slots may dangle. */
  @Override
  public void forEachRange(RangeVisitor visitor) {
    int from = start();
    if (sweeping != null) {
      for (int dead = sweeping.nextUnmarked(swept, sweepEnd); dead < sweepEnd; ) {
        visitor.visit(from, dead);
        from = sweeping.nextMarked(dead, sweepEnd);
        dead = sweeping.nextUnmarked(from, sweepEnd);
      }
    }
    visitor.visit(from, top());
  }

  /** Frees everything that is not marked. It reads the bitmap, and none of the objects. */
  public void sweep(MarkBitmap marks) {
    startSweep(marks);
    sweepStep(Integer.MAX_VALUE);
  }

  /**
   * Starts a sweep that {@link #sweepStep} carries out, as does a claim that finds no other room.
   * Unmarked objects are gone at once, and their memory counts as wasted until the sweep reaches
   * it. The bitmap must stay as it is until then; new objects need no mark.
   */
  public void startSweep(MarkBitmap marks) {
    forgetHoles();
    sweeping = marks;
    swept = start();
    sweepEnd = top();
    unsweptWords = sweepEnd - swept - marks.markedWords(swept, sweepEnd);
    countGaps(unsweptWords);
  }

  /**
   * Sweeps the holes that start in the next {@code words}, and returns whether the sweep is over.
   */
  public boolean sweepStep(int words) {
    MarkBitmap marks = sweeping;
    if (marks == null) {
      return true;
    }
    int end = swept + Math.min(words, sweepEnd - swept);
    int live = end;
    int freed = 0;
    for (Runs dead = marks.unmarkedRuns(swept, end); dead.next(); ) {
      live = dead.end() < end ? dead.end() : marks.nextMarked(end, sweepEnd);
      freed += live - dead.start();
      free(dead.start(), live);
    }
    unsweptWords -= freed;
    removeGaps(freed);
    swept = Math.max(end, live);
    if (swept == sweepEnd) {
      sweeping = null;
    }
    return sweeping == null;
  }

  /**
   * Makes one hole of the unmarked objects and the gaps on both sides of the unmarked {@code
   * object}, at a cost that follows them alone. Every object that is to stay must be marked.
   *
   * @return the end of the hole
   */
  public int sweepAround(MarkBitmap marks, int object) {
    int from = marks.startOfUnmarked(start(), object);
    int to = marks.nextMarked(object, top());
    for (int address = from; address < to; ) {
      int words = memory.next(address) - address;
      if (memory.isGap(address)) {
        removeGaps(words);
        if (words >= Memory.MIN_OBJECT_WORDS) {
          holes.remove(address, words);
        }
      }
      address += words;
    }
    free(from, to);
    return to;
  }

  /** Drops the free lists and any sweep in progress. A sweep or a compaction must follow. */
  public void forgetHoles() {
    holes.clear();
    forgetGaps();
    sweeping = null;
    unsweptWords = 0;
  }

  /** Forgets the claims so far, and starts or stops noting them for {@link #forEachClaim}. */
  public void noteClaims(boolean wanted) {
    claims.release();
    notesClaims = wanted;
  }

  /**
   * Visits ranges of objects and gaps that hold all objects placed since {@link #noteClaims}, and
   * no others. Ranges overlap where an unused end was claimed again. Nothing may be swept
   * meanwhile.
   */
  public void forEachClaim(RangeVisitor visitor) {
    for (int i = 0; i < claims.size(); i += 2) {
      visitor.visit(claims.get(i), Math.min(claims.get(i + 1), top()));
    }
  }

  private long take(int minWords, int maxWords) {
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

  private void note(int start, int end) {
    if (!claims.isEmpty() && claims.get(claims.size() - 1) == start) {
      claims.pop();
    } else {
      claims.push(start);
    }
    claims.push(end);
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
