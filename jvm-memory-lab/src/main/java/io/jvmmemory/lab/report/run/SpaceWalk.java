package io.jvmmemory.lab.report.run;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.SpaceUsage;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts a space's objects by class, and cuts the addresses that they span into equal cells. Of
 * each cell it finds how full it is, and which class has most of it.
 */
final class SpaceWalk {
  private static final int CELLS = 512;
  private static final int RADIX = Character.MAX_RADIX;
  private static final int FULL = RADIX - 1;

  /** A space that is emptier than one part in so many gets finer cells, to be zoomed into. */
  private static final int SPARSE = 4;

  /**
   * What a script draws. Each cell is a digit of {@code fill}, from 0 for empty to z for full, and
   * one of {@code classes}: an index into the frame's, or z for any other.
   */
  record SpaceMap(SpaceUsage usage, long start, long cellBytes, String fill, String classes) {}

  /** The objects of one class. */
  static final class Tally {
    final String name;
    long objects;
    long bytes;
    private int cell;
    private long bytesInCell;

    Tally(JvmClass type) {
      name = type.name();
    }
  }

  private final SpaceUsage usage;
  private final long cellBytes;
  private final Map<JvmClass, Tally> tallies = new LinkedHashMap<>();
  private final long[] filled = new long[CELLS];
  private final long[] leadingBytes = new long[CELLS];
  private final @Nullable Tally[] leaders = new Tally[CELLS];
  private long start = -1;
  private long span;
  private long visits;

  private SpaceWalk(SpaceUsage usage, long expectedSpan) {
    this.usage = usage;
    cellBytes = Math.max(1, (expectedSpan + CELLS - 1) / CELLS);
  }

  /** The API does not say where a space lies, so a wrong guess at the span costs a second walk. */
  static SpaceWalk of(Heap heap, SpaceUsage usage) {
    SpaceWalk walk =
        new SpaceWalk(usage, Math.min(usage.committedBytes(), usage.usedBytes() * SPARSE));
    heap.forEachObject(usage.name(), walk::visit);
    if (walk.span <= walk.cellBytes * CELLS) {
      return walk;
    }
    SpaceWalk wider = new SpaceWalk(usage, walk.span);
    wider.visits = walk.visits;
    heap.forEachObject(usage.name(), wider::visit);
    return wider;
  }

  private void visit(HeapObject object) {
    if (start < 0) {
      start = object.address();
    }
    visits++;
    Tally tally = tallies.computeIfAbsent(object.type(), Tally::new);
    tally.objects++;
    tally.bytes += object.sizeBytes();
    long from = object.address() - start;
    span = from + object.sizeBytes();
    for (long cell = from / cellBytes; from < span && cell < CELLS; cell++) {
      long to = Math.min(span, (cell + 1) * cellBytes);
      fill((int) cell, tally, to - from);
      from = to;
    }
  }

  private void fill(int cell, Tally tally, long bytes) {
    filled[cell] += bytes;
    tally.bytesInCell = bytes + (tally.cell == cell ? tally.bytesInCell : 0);
    tally.cell = cell;
    if (tally.bytesInCell > leadingBytes[cell]) {
      leadingBytes[cell] = tally.bytesInCell;
      leaders[cell] = tally;
    }
  }

  long visits() {
    return visits;
  }

  Collection<Tally> tallies() {
    return tallies.values();
  }

  SpaceMap map(List<String> classNames) {
    StringBuilder fill = new StringBuilder();
    StringBuilder classes = new StringBuilder();
    for (int cell = 0; cell * cellBytes < span; cell++) {
      Tally leader = leaders[cell];
      int index = leader == null ? -1 : classNames.indexOf(leader.name);
      // Rounded up, so that one small object shows.
      int level = (int) ((filled[cell] * FULL + cellBytes - 1) / cellBytes);
      fill.append(Character.forDigit(level, RADIX));
      classes.append(Character.forDigit(index < 0 ? FULL : index, RADIX));
    }
    return new SpaceMap(usage, start, cellBytes, fill.toString(), classes.toString());
  }
}
