package io.jvmmemory.lab.dump;

import java.util.Arrays;

/** Numbers the objects and classes of a dump in the order of the file, and finds them by id. */
final class ObjectIndex {
  static final int ABSENT = -1;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private static final int PAGE_SHIFT = 12;

  private long[] ids = new long[64];
  private long[] offsets = new long[64];

  /** Open addressing, at most half full. An entry is an object's number plus one. */
  private int[] table = new int[128];

  private int count;

  /** Adds the record at {@code offset}, unless its id is taken. Returns whether it did. */
  boolean add(long id, long offset) {
    if (count == ids.length) {
      grow();
    }
    int slot = slotOf(id);
    if (table[slot] != 0) {
      return false;
    }
    ids[count] = id;
    offsets[count] = offset;
    table[slot] = ++count;
    return true;
  }

  /** Returns the number of the object with this id, or {@link #ABSENT}. */
  int find(long id) {
    return id == 0 ? ABSENT : table[slotOf(id)] - 1;
  }

  int count() {
    return count;
  }

  long id(int object) {
    return ids[object];
  }

  long offset(int object) {
    return offsets[object];
  }

  /** Spreads the bits of a number, since ids are addresses that differ in few. */
  static long scatter(long value) {
    long mixed = (value ^ (value >>> 32)) * GOLDEN_RATIO;
    return (mixed ^ (mixed >>> 29)) * GOLDEN_RATIO;
  }

  private int slotOf(long id) {
    int mask = table.length - 1;
    // Neighbours in the heap are tried first at neighbouring slots, which spares the cache. After
    // that, an odd stride of the id's own keeps their runs from piling up.
    int slot = ((int) (scatter(id >>> PAGE_SHIFT) >>> Integer.SIZE) + ((int) id >>> 3)) & mask;
    while (table[slot] != 0 && ids[table[slot] - 1] != id) {
      slot = (slot + ((int) (scatter(id) >>> Integer.SIZE) | 1)) & mask;
    }
    return slot;
  }

  private void grow() {
    ids = Arrays.copyOf(ids, 2 * count);
    offsets = Arrays.copyOf(offsets, 2 * count);
    table = new int[4 * count];
    for (int object = 0; object < count; object++) {
      table[slotOf(ids[object])] = object + 1;
    }
  }
}
