package io.jvmmemory.lab.trace;

import io.jvmmemory.heap.Heap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A trace's objects by id. Before it grows it forgets those that were collected, so its size
 * follows the heap's contents.
 */
final class ObjectTable {
  private static final int INITIAL_BUCKETS = 1 << 12;
  private static final int RUN_BITS = 10;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final Heap heap;
  private @Nullable TraceObject[] buckets = new TraceObject[INITIAL_BUCKETS];

  /** Objects whose id now names a newer one. They may still be reachable. */
  private final List<TraceObject> displaced = new ArrayList<>();

  private int size;
  private long collectionsAtLastPurge;
  private boolean hasForgotten;
  private long lowestId = Long.MAX_VALUE;
  private long highestId;
  private boolean idsAreConsecutive = true;

  ObjectTable(Heap heap) {
    this.heap = heap;
  }

  /** Scatters the bits of a number. */
  static long scatter(long value) {
    long product = value * GOLDEN_RATIO;
    return (product ^ (product >>> Integer.SIZE)) * GOLDEN_RATIO;
  }

  @Nullable TraceObject find(long id) {
    TraceObject object = buckets[bucket(id)];
    while (object != null && object.id != id) {
      object = object.nextInBucket;
    }
    return object;
  }

  /** Adds an object, and returns the one that had its id until now. */
  @Nullable TraceObject add(TraceObject object) {
    if (size >= buckets.length) {
      makeRoom();
    }
    TraceObject previous = object.id > highestId ? null : find(object.id);
    if (previous != null) {
      removeIf(bucket(object.id), other -> other == previous);
      displaced.add(previous);
    }
    idsAreConsecutive &= highestId == 0 || object.id == highestId + 1;
    lowestId = Math.min(lowestId, object.id);
    highestId = Math.max(highestId, object.id);
    link(object);
    size++;
    return previous;
  }

  /** Returns whether an id that is not in the table certainly never was. */
  boolean neverHeld(long id) {
    return !hasForgotten || id < lowestId || id > highestId;
  }

  /** Returns whether every id from the lowest to the highest has been in the table. */
  boolean idsAreConsecutive() {
    return idsAreConsecutive;
  }

  /** Visits every object that is not yet forgotten. */
  void forEach(Consumer<TraceObject> visitor) {
    forEach(buckets, visitor);
    displaced.forEach(visitor);
  }

  private static void forEach(@Nullable TraceObject[] chains, Consumer<TraceObject> visitor) {
    for (TraceObject first : chains) {
      for (TraceObject object = first; object != null; ) {
        TraceObject next = object.nextInBucket;
        visitor.accept(object);
        object = next;
      }
    }
  }

  private void makeRoom() {
    long collections = heap.statistics().collections();
    if (collections != collectionsAtLastPurge) {
      collectionsAtLastPurge = collections;
      Predicate<TraceObject> forget = this::forgetIfCollected;
      for (int i = 0; i < buckets.length; i++) {
        removeIf(i, forget);
      }
      displaced.removeIf(forget);
    }
    // Half the table must be free afterwards, or the purges would not pay for themselves.
    if (size > buckets.length / 2) {
      @Nullable TraceObject[] old = buckets;
      buckets = new TraceObject[2 * old.length];
      forEach(old, this::link);
    }
  }

  private boolean forgetIfCollected(TraceObject object) {
    if (!object.isCollected()) {
      return false;
    }
    object.close();
    hasForgotten = true;
    size--;
    return true;
  }

  private void link(TraceObject object) {
    int bucket = bucket(object.id);
    object.nextInBucket = buckets[bucket];
    buckets[bucket] = object;
  }

  private void removeIf(int bucket, Predicate<TraceObject> filter) {
    TraceObject kept = null;
    for (TraceObject object = buckets[bucket]; object != null; object = object.nextInBucket) {
      if (!filter.test(object)) {
        kept = object;
      } else if (kept == null) {
        buckets[bucket] = object.nextInBucket;
      } else {
        kept.nextInBucket = object.nextInBucket;
      }
    }
  }

  /** Keeps a run of consecutive ids together for the cache's sake, and scatters the runs. */
  private int bucket(long id) {
    return (int) (id + (scatter(id >>> RUN_BITS) >>> Integer.SIZE)) & (buckets.length - 1);
  }
}
