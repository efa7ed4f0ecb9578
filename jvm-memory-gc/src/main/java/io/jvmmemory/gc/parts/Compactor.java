package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.SlideSchedule.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Slides marked objects towards low addresses, in order and in one pass over the heap (Kermany and
 * Petrank, "The Compressor", 2006).
 *
 * <p>An object's <em>packed</em> address is where it would go if the spaces were one. It is the
 * entry of its bitmap block in an offset table, plus the marked words before it in that block. No
 * header is read or written to find it, so slots are updated in the same pass that moves them.
 *
 * <p>That also lets {@link Workers} slide pieces of the heap side by side. A piece whose
 * destination is still occupied is updated where it is, and moved once the pieces there have gone.
 */
public final class Compactor {
  /** Objects are moved in strides of this size, and updated while they are still in the cache. */
  private static final int STRIDE_WORDS = 2048;

  private static final int STRIPES = 8;

  /** The live objects of a range go to their packed addresses plus {@code shift}. */
  private record Segment(int start, int end, int shift) {}

  private final Memory memory;
  private final MarkBitmap marks;
  private final int[] offsets;
  private final List<Segment> segments = new ArrayList<>();
  private int fixedEnd;

  /** The first object that has a shift, such as one that does not fit the first space. */
  private int overflowStart;

  // The segments again, as a reference's update reads them, and the first that reaches each stripe.
  private int[] segmentEnds = {};
  private int[] shifts = {};
  private int[] firstSegments = {};
  private int stripeShift;

  /** Creates a compactor for the objects that {@code marks} will hold. */
  public Compactor(CollectorContext context, MarkBitmap marks) {
    this.memory = context.memory();
    this.marks = marks;
    offsets = context.newIntTable(marks.blockCount());
  }

  /** Compacts a space that holds all objects of the heap. */
  public void compact(Cycle cycle, BumpSpace space) {
    compact(cycle, space, space.keepDeadSpace(marks, 0), List.of());
  }

  /**
   * Compacts several spaces that together hold all objects of the heap. Each is filled to its limit
   * in turn: from the first object that does not fit, all the rest go on to the next.
   *
   * @param first the space with the lowest addresses
   * @param fixedEnd the address in {@code first} below which nothing moves and only slots are
   *     updated: the result of {@link BumpSpace#keepDeadSpace}, or the top of a swept space
   * @param rest the other spaces, in address order
   */
  public void compact(Cycle cycle, ContiguousSpace first, int fixedEnd, List<BumpSpace> rest) {
    compactSpaces(cycle, first, fixedEnd, rest, Landmarks.none());
  }

  /** Does the same, with the same result, with the help of the workers of {@code marker}. */
  public void compact(
      Cycle cycle, ContiguousSpace first, int fixedEnd, List<BumpSpace> rest, Marker marker) {
    compactSpaces(cycle, first, fixedEnd, rest, marker.cuts());
  }

  private void compactSpaces(
      Cycle cycle, ContiguousSpace first, int fixedEnd, List<BumpSpace> rest, Landmarks landmarks) {
    this.fixedEnd = fixedEnd;
    List<ContiguousSpace> spaces = new ArrayList<>(rest);
    spaces.add(0, first);
    int[] tops = plan(spaces);
    carryOut(cycle, first.start(), landmarks);
    rest.forEach(BumpSpace::clear);
    for (int i = 0; i < tops.length; i++) {
      spaces.get(i).setTop(tops[i]);
    }
  }

  /**
   * Compacts blocks or regions that together hold all objects of the heap. Afterwards the marks are
   * still at the old addresses, and no slot has passed a barrier.
   *
   * @param sources their {@link Extent}s in address order, each starting on a multiple of {@link
   *     ContiguousSpace#ALIGNMENT_WORDS}
   * @param destination is asked, before anything moves, for room for at least the next object and
   *     at most the rest of its source. It must not write to the heap, nor place an object above
   *     itself.
   * @throws IllegalArgumentException if the sources are out of order or not aligned
   */
  public void compact(Cycle cycle, long[] sources, Allocator destination) {
    checkSources(sources);
    segments.clear();
    fixedEnd = memory.start();
    overflowStart = Integer.MAX_VALUE;
    int packedEnd = fixedEnd;
    for (long source : sources) {
      int end = Extent.end(source);
      int start = marks.nextMarked(Extent.start(source), end);
      if (start < end) {
        packedEnd = fillOffsets(start, end, packedEnd);
      }
      while (start < end) {
        start = place(start, end, packedEnd - packed(start), destination);
      }
    }
    carryOut(cycle, fixedEnd, Landmarks.none());
  }

  /** Two sources in one block of the bitmap would share its entry in the offset table. */
  private static void checkSources(long[] sources) {
    int lastEnd = 0;
    for (long source : sources) {
      int start = Extent.start(source);
      if (start == Extent.end(source)) {
        // An empty block may lie under a large object that starts in an earlier one.
        continue;
      }
      if (start < lastEnd || start % ContiguousSpace.ALIGNMENT_WORDS != 0) {
        throw new IllegalArgumentException(
            "Sources must be in address order and start on multiples of "
                + ContiguousSpace.ALIGNMENT_WORDS
                + " words, but one starts at "
                + start
                + " after one that ends at "
                + lastEnd);
      }
      lastEnd = Extent.end(source);
    }
  }

  /** Plans one segment for the first of the {@code words} in a range, and returns where it ends. */
  private int place(int start, int end, int words, Allocator destination) {
    long room = destination.claim(memory.sizeOf(start), words);
    int to = Extent.start(room);
    if (room == Extent.NONE || to > start) {
      throw new IllegalStateException("The destination has no room at or below word " + start);
    }
    int cut = end;
    if (Extent.end(room) - to < words) {
      cut = firstBeyond(Extent.end(room) - to, start, end);
      int filled = to + packed(cut) - packed(start);
      if (filled < Extent.end(room)) {
        destination.unclaim(filled, Extent.end(room));
      }
    }
    if (to != packed(start)) {
      overflowStart = Math.min(overflowStart, start);
    }
    segments.add(new Segment(start, cut, to - packed(start)));
    return cut;
  }

  /** Updates the roots and the objects from {@code start} on, and moves the segments. */
  private void carryOut(Cycle cycle, int start, Landmarks landmarks) {
    cycle.phase("adjust roots");
    if (!segments.isEmpty()) {
      indexSegments();
      cycle.updateRoots(this::forward);
    }
    cycle.phase("move");
    if (!segments.isEmpty()) {
      cycle.countCopied(slideAll(start, landmarks), 0);
    }
  }

  /** Cuts the heap into a few stripes for each segment, so that a search for one is short. */
  private void indexSegments() {
    segmentEnds = segments.stream().mapToInt(Segment::end).toArray();
    shifts = segments.stream().mapToInt(Segment::shift).toArray();
    int last = segmentEnds[segmentEnds.length - 1] - 1;
    stripeShift = Integer.SIZE - Integer.numberOfLeadingZeros(last / (STRIPES * segments.size()));
    firstSegments = new int[(last >>> stripeShift) + 1];
    int index = 0;
    for (int stripe = 0; stripe < firstSegments.length; stripe++) {
      index = segmentOf(stripe << stripeShift, index);
      firstSegments[stripe] = index;
    }
  }

  /** Fills in the offset table and the segments, and returns the new top of each space. */
  private int[] plan(List<ContiguousSpace> spaces) {
    segments.clear();
    overflowStart = Integer.MAX_VALUE;
    int[] tops = spaces.stream().mapToInt(ContiguousSpace::start).toArray();
    tops[0] = fixedEnd;
    int target = 0;
    int packedEnd = fixedEnd;
    for (ContiguousSpace source : spaces) {
      int end = source.top();
      int start = marks.nextMarked(Math.max(fixedEnd, source.start()), end);
      if (start < end) {
        packedEnd = fillOffsets(start, end, packedEnd);
      }
      while (start < end) {
        int room = spaces.get(target).limit() - tops[target];
        int cut = packedEnd - packed(start) <= room ? end : firstBeyond(room, start, end);
        if (cut > start) {
          segments.add(new Segment(start, cut, tops[target] - packed(start)));
          tops[target] += (cut == end ? packedEnd : packed(cut)) - packed(start);
        }
        if (cut < end) {
          overflowStart = Math.min(overflowStart, cut);
          target++;
        }
        start = cut;
      }
    }
    return tops;
  }

  /** Packs the live objects of a range from {@code packedStart} on, and returns where they end. */
  private int fillOffsets(int start, int end, int packedStart) {
    int next = packedStart - marks.markedWordsInBlockBefore(start);
    int last = (end - 1) >>> MarkBitmap.BLOCK_SHIFT;
    for (int block = start >>> MarkBitmap.BLOCK_SHIFT; block <= last; block++) {
      offsets[block] = next;
      next += marks.markedWordsIn(block);
    }
    return next;
  }

  /** Returns the first live object of a range with which they exceed {@code room} words. */
  private int firstBeyond(int room, int start, int end) {
    int remaining = room;
    int object = start;
    for (int size = memory.sizeOf(object); size <= remaining; size = memory.sizeOf(object)) {
      remaining -= size;
      object = marks.nextMarked(object + size, end);
    }
    return object;
  }

  /** Updates the objects from {@code start} on, and returns how many words it moved. */
  private int slideAll(int start, Landmarks landmarks) {
    Landmarks cuts = landmarks.repaySharing() ? landmarks : Landmarks.none();
    List<Piece> pieces = new ArrayList<>();
    for (int from = start; from < fixedEnd; from = cuts.after(from, fixedEnd)) {
      pieces.add(new Piece(from, cuts.after(from, fixedEnd), from, from));
    }
    segments.forEach(segment -> cut(segment, cuts, pieces));
    SlideSchedule schedule = new SlideSchedule(cuts.workers(), pieces);
    AtomicInteger moved = new AtomicInteger();
    cuts.workers().run(worker -> moved.addAndGet(slidePieces(pieces, schedule)));
    return moved.get();
  }

  private void cut(Segment segment, Landmarks cuts, List<Piece> pieces) {
    int last = segment.end() - 2;
    int packedEnd = packed(last) + (marks.isMarked(last) ? 2 : 0);
    for (int start = segment.start(); start < segment.end(); ) {
      int end = cuts.after(start, segment.end());
      int toEnd = (end < segment.end() ? packed(end) : packedEnd) + segment.shift();
      pieces.add(new Piece(start, end, forward(start), toEnd));
      start = end;
    }
  }

  private int slidePieces(List<Piece> pieces, SlideSchedule schedule) {
    int moved = 0;
    for (int index = schedule.take(); index >= 0; index = schedule.take()) {
      Piece piece = pieces.get(index);
      if (piece.start() < fixedEnd) {
        updateInPlace(piece.start(), piece.end());
      } else if (schedule.mayMove(index)) {
        moved += slide(piece, /* updates= */ true);
      } else {
        updateInPlace(piece.start(), piece.end());
        schedule.awaitRoom(index);
        moved += slide(piece, /* updates= */ false);
      }
      schedule.finished(index);
    }
    return moved;
  }

  /**
   * Moves a piece, and returns how many words had to move. Packing reads only the bitmap, so its
   * cache misses overlap, and leaves the objects adjacent and in the cache for their update.
   */
  private int slide(Piece piece, boolean updates) {
    int end = piece.end();
    int start =
        piece.to() == piece.start() ? marks.nextUnmarked(piece.start(), end) : piece.start();
    int firstMoved = piece.to() + (start - piece.start());
    int to = firstMoved;
    int updated = piece.to();
    do {
      int from = marks.nextMarked(start, end);
      start = from + Math.min(STRIDE_WORDS, end - from);
      to = pack(from, start, to);
      if (updates) {
        updated = updateObjects(updated, to);
      }
    } while (start < end);
    return to - firstMoved;
  }

  /** Moves the marked words of a range together, from {@code to} on, and returns where they end. */
  private int pack(int start, int end, int to) {
    int next = to;
    for (Runs live = marks.markedRuns(start, end); live.next(); ) {
      memory.move(live.start(), next, live.end() - live.start());
      next += live.end() - live.start();
    }
    return next;
  }

  private void updateInPlace(int start, int end) {
    for (Runs live = marks.markedRuns(start, end); live.next(); ) {
      updateObjects(live.start(), live.end());
    }
  }

  /** Updates the adjacent objects that lie wholly in a range, and returns the end of the last. */
  private int updateObjects(int start, int end) {
    int object = updatePlain(start, end);
    while (end - object >= Memory.MIN_OBJECT_WORDS && memory.sizeOf(object) <= end - object) {
      for (Windows windows = Windows.of(memory, object); windows.next(); ) {
        if (windows.isFull()) {
          for (int slot = windows.start(); slot < windows.end(); slot++) {
            update(slot);
          }
        } else {
          updateSlots(windows.start(), windows.slots());
        }
      }
      object = updatePlain(object + memory.sizeOf(object), end);
    }
    return object;
  }

  /** Does the same up to the first object that is not plain, in a loop that holds no call. */
  private int updatePlain(int start, int end) {
    int object = start;
    LastShape shapes = new LastShape(memory);
    while (end - object >= Memory.MIN_OBJECT_WORDS) {
      long shape = shapes.of(object);
      int size = memory.sizeOf(object, shape);
      if (!Memory.isPlain(shape) || size > end - object) {
        break;
      }
      updateSlots(object, Memory.plainSlots(shape));
      object += size;
    }
    return object;
  }

  private void updateSlots(int window, int slots) {
    for (int mask = slots; mask != 0; mask &= mask - 1) {
      update(window + Integer.numberOfTrailingZeros(mask));
    }
  }

  private void update(int slot) {
    int object = memory.load(slot);
    if (object >= fixedEnd) {
      memory.store(slot, forward(object));
    }
  }

  private int forward(int object) {
    if (object < fixedEnd) {
      return object;
    }
    return object < overflowStart ? packed(object) : packed(object) + shiftOf(object);
  }

  private int packed(int object) {
    return offsets[object >>> MarkBitmap.BLOCK_SHIFT] + marks.markedWordsInBlockBefore(object);
  }

  private int shiftOf(int object) {
    return shifts[segmentOf(object, firstSegments[object >>> stripeShift])];
  }

  private int segmentOf(int address, int lowestIndex) {
    int index = lowestIndex;
    while (address >= segmentEnds[index]) {
      index++;
    }
    return index;
  }
}
