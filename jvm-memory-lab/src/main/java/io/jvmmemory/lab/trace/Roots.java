package io.jvmmemory.lab.trace;

import static io.jvmmemory.lab.trace.ObjectTable.NONE;

import io.jvmmemory.thread.GlobalTable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What keeps a trace's objects alive: each thread's multiset of roots, the static fields, and the
 * {@link Newborns}. An object that is newborn or in some thread's roots is <em>held</em> by one
 * entry of a strong table. Few objects are, so what is kept by entry stays in the cache.
 */
final class Roots implements AutoCloseable {
  /** A thread and an entry, or a class and an offset. */
  private record Pair(long owner, long member) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Pair pair && owner == pair.owner && member == pair.member;
    }

    // A record's own hash makes grids of small numbers collide.
    @Override
    public int hashCode() {
      return Long.hashCode(ObjectTable.scatter(owner) + member);
    }
  }

  private final ObjectTable objects;
  private final GlobalTable strong;
  private final Newborns newborns = new Newborns(this::releaseIfUnrooted);
  private final Map<Pair, Long> otherThreadCounts = new HashMap<>();

  /** The entry in {@link #strong} of each static field that is not null. */
  private final Map<Pair, Integer> statics = new HashMap<>();

  /** By object: the entry that holds it, or {@link ObjectTable#NONE}. */
  private int[] entries = {};

  // The rest is by entry.

  private int[] heldObjects = {};

  /** Most objects are rooted by one thread at a time, and its count needs no map. */
  private long[] threads = {};

  private int[] counts = {};

  /** The number of threads whose count is in the map. */
  private int[] otherThreads = {};

  Roots(ObjectTable objects, GlobalTable strong) {
    this.objects = objects;
    this.strong = strong;
  }

  Newborns newborns() {
    return newborns;
  }

  boolean isHeld(int object) {
    return entries[object] != NONE;
  }

  boolean isRooted(int object) {
    return isHeld(object) && hasRoots(entries[object]);
  }

  /** Returns a raw reference. Only a weak one needs the collector's attention when it is read. */
  long resolve(int object) {
    return isHeld(object) ? strong.get(entries[object]) : objects.resolve(object);
  }

  void addNewborn(long thread, int object, long reference) {
    if (object >= entries.length) {
      entries = Arrays.copyOf(entries, objects.capacity());
    }
    newborns.add(thread, hold(object, reference));
  }

  void add(long thread, int object) {
    int entry = isHeld(object) ? entries[object] : hold(object, objects.resolve(object));
    if (counts[entry] == 0 || (threads[entry] == thread && counts[entry] < Integer.MAX_VALUE)) {
      threads[entry] = thread;
      counts[entry]++;
    } else if (otherThreadCounts.merge(new Pair(thread, entry), 1L, Long::sum) == 1) {
      otherThreads[entry]++;
    }
    newborns.publish(entry);
  }

  /** Returns whether the thread had such a root. */
  boolean remove(long thread, int object) {
    int entry = entries[object];
    if (entry == NONE) {
      return false;
    }
    if (threads[entry] == thread && counts[entry] > 0) {
      counts[entry]--;
    } else {
      Pair root = new Pair(thread, entry);
      Long count = otherThreadCounts.remove(root);
      if (count == null) {
        return false;
      }
      if (count > 1) {
        otherThreadCounts.put(root, count - 1);
      } else {
        otherThreads[entry]--;
      }
    }
    releaseIfUnrooted(entry);
    return true;
  }

  /** Notes that {@code parent} now refers to {@code child}. */
  void stored(int parent, int child) {
    newborns.stored(entries[parent], entries[child]);
  }

  /** Stops holding an object for being newborn. */
  void publish(int object) {
    newborns.publish(entries[object]);
  }

  /** Takes an object, or {@link ObjectTable#NONE} for null. */
  void setStatic(long classId, long offset, int value) {
    Pair field = new Pair(classId, offset);
    Integer previous =
        value == NONE ? statics.remove(field) : statics.put(field, strong.add(resolve(value)));
    if (previous != null) {
      strong.remove(previous);
    }
    if (value != NONE) {
      publish(value);
    }
  }

  /** Drops every root. */
  @Override
  public void close() {
    strong.close();
  }

  private int hold(int object, long reference) {
    int entry = strong.add(reference);
    if (entry >= heldObjects.length) {
      grow(entry + entry / 2 + 1);
    }
    entries[object] = entry;
    heldObjects[entry] = object;
    return entry;
  }

  private void grow(int capacity) {
    heldObjects = Arrays.copyOf(heldObjects, capacity);
    threads = Arrays.copyOf(threads, capacity);
    counts = Arrays.copyOf(counts, capacity);
    otherThreads = Arrays.copyOf(otherThreads, capacity);
    newborns.grow(capacity);
  }

  private boolean hasRoots(int entry) {
    return counts[entry] > 0 || otherThreads[entry] > 0;
  }

  private void releaseIfUnrooted(int entry) {
    if (!hasRoots(entry)) {
      strong.remove(entry);
      entries[heldObjects[entry]] = NONE;
    }
  }
}
