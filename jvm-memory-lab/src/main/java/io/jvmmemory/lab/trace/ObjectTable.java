package io.jvmmemory.lab.trace;

import io.jvmmemory.heap.Heap;
import io.jvmmemory.thread.GlobalTable;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * A trace's objects by id. Before it grows it forgets those that were collected, so its size
 * follows the heap's contents.
 *
 * <p>An object is the number of its entry in a weak table, and what is known of it stands at that
 * index in arrays, here and in {@link Roots}. Records would take twice the room in the cache, and
 * the host's collector would copy every one.
 */
final class ObjectTable implements AutoCloseable {
  static final int NONE = -1;

  private static final int INITIAL_CAPACITY = 1 << 12;
  private static final int RUN_BITS = 10;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** The id at a number that no object has. */
  private static final long NO_ID = 0;

  /** The link of an object whose id now names a newer one. It may still be reachable. */
  private static final int DISPLACED = -2;

  private final Heap heap;
  private final GlobalTable weak;

  private int[] buckets = new int[INITIAL_CAPACITY];
  private int[] nextInBucket = new int[INITIAL_CAPACITY];
  private long[] ids = new long[INITIAL_CAPACITY];
  private int[] classIds = new int[INITIAL_CAPACITY];
  private int[] traceBytes = new int[INITIAL_CAPACITY];
  private int[] shapes = new int[INITIAL_CAPACITY];

  private int size;
  private long collectionsAtLastPurge;
  private boolean hasForgotten;
  private long lowestId = Long.MAX_VALUE;
  private long highestId;
  private boolean idsAreConsecutive = true;

  ObjectTable(Heap heap, GlobalTable weak) {
    this.heap = heap;
    this.weak = weak;
    Arrays.fill(buckets, NONE);
  }

  /** Scatters the bits of a number. */
  static long scatter(long value) {
    long product = value * GOLDEN_RATIO;
    return (product ^ (product >>> Integer.SIZE)) * GOLDEN_RATIO;
  }

  /** Returns the object that has this id, or {@link #NONE}. */
  int find(long id) {
    int object = buckets[bucket(id)];
    while (object != NONE && ids[object] != id) {
      object = nextInBucket[object];
    }
    return object;
  }

  /** Takes an id from the object that has it, and returns that object or {@link #NONE}. */
  int displace(long id) {
    int object = id > highestId ? NONE : find(id);
    if (object != NONE) {
      int before = buckets[bucket(id)];
      if (before == object) {
        buckets[bucket(id)] = nextInBucket[object];
      } else {
        while (nextInBucket[before] != object) {
          before = nextInBucket[before];
        }
        nextInBucket[before] = nextInBucket[object];
      }
      nextInBucket[object] = DISPLACED;
    }
    return object;
  }

  /** Adds an object under an id that no other has. Collected objects may lose their numbers. */
  int add(long id, int classId, int bytes, int shape, long reference) {
    if (size == capacity()) {
      makeRoom();
    }
    int object = weak.add(reference);
    ids[object] = id;
    classIds[object] = classId;
    traceBytes[object] = bytes;
    shapes[object] = shape;
    link(object);
    size++;
    idsAreConsecutive &= highestId == 0 || id == highestId + 1;
    lowestId = Math.min(lowestId, id);
    highestId = Math.max(highestId, id);
    return object;
  }

  /** Returns a number above that of every object. */
  int capacity() {
    return ids.length;
  }

  long id(int object) {
    return ids[object];
  }

  int classId(int object) {
    return classIds[object];
  }

  int traceBytes(int object) {
    return traceBytes[object];
  }

  int shape(int object) {
    return shapes[object];
  }

  boolean isCollected(int object) {
    return weak.isCleared(object);
  }

  /** Returns a raw reference, as reading a weak one does. */
  long resolve(int object) {
    return weak.get(object);
  }

  /** Returns whether an id that is not in the table certainly never was. */
  boolean neverHeld(long id) {
    return !hasForgotten || id < lowestId || id > highestId;
  }

  /** Returns whether every id from the lowest to the highest has been in the table. */
  boolean idsAreConsecutive() {
    return idsAreConsecutive;
  }

  /** Visits every object that has not been collected. */
  void forEachSurvivor(IntConsumer visitor) {
    for (int object = 0; object < ids.length; object++) {
      if (ids[object] != NO_ID && !isCollected(object)) {
        visitor.accept(object);
      }
    }
  }

  @Override
  public void close() {
    weak.close();
  }

  private void makeRoom() {
    long collections = heap.statistics().collections();
    if (collections != collectionsAtLastPurge) {
      collectionsAtLastPurge = collections;
      forgetCollected();
    }
    // Half the table must be free afterwards, or the purges would not pay for themselves.
    if (size > capacity() / 2) {
      grow(2 * capacity());
    }
    Arrays.fill(buckets, NONE);
    for (int object = 0; object < ids.length; object++) {
      if (ids[object] != NO_ID && nextInBucket[object] != DISPLACED) {
        link(object);
      }
    }
  }

  /** Every number is in use. */
  private void forgetCollected() {
    for (int object = 0; object < ids.length; object++) {
      if (isCollected(object)) {
        weak.remove(object);
        ids[object] = NO_ID;
        hasForgotten = true;
        size--;
      }
    }
  }

  private void grow(int capacity) {
    buckets = new int[capacity];
    nextInBucket = Arrays.copyOf(nextInBucket, capacity);
    ids = Arrays.copyOf(ids, capacity);
    classIds = Arrays.copyOf(classIds, capacity);
    traceBytes = Arrays.copyOf(traceBytes, capacity);
    shapes = Arrays.copyOf(shapes, capacity);
  }

  private void link(int object) {
    int bucket = bucket(ids[object]);
    nextInBucket[object] = buckets[bucket];
    buckets[bucket] = object;
  }

  /** Keeps a run of consecutive ids together for the cache's sake, and scatters the runs. */
  private int bucket(long id) {
    return (int) (id + (scatter(id >>> RUN_BITS) >>> Integer.SIZE)) & (buckets.length - 1);
  }
}
