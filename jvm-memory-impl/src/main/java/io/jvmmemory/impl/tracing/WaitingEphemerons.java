package io.jvmmemory.impl.tracing;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Ephemerons by the address of the key that they wait for: a chained hash table of plain ints. */
final class WaitingEphemerons {
  private static final int KEY = 0;
  private static final int EPHEMERON = 1;
  private static final int NEXT = 2;
  private static final int ENTRY_SIZE = 3;

  /** A link is the position of an entry, and none is at 0. */
  private static final int END = 0;

  private static final int REMOVED = 0;

  private int[] buckets = new int[1];
  private int[] entries = new int[ENTRY_SIZE];
  private int end = ENTRY_SIZE;
  private int size;

  boolean isEmpty() {
    return size == 0;
  }

  void add(int key, int ephemeron) {
    if (end == entries.length) {
      grow();
    }
    link(key, ephemeron);
  }

  /** Removes the ephemerons that wait for {@code key}, and passes them on. */
  void remove(int key, IntConsumer woken) {
    int[] links = buckets;
    int at = bucketOf(key);
    for (int entry = links[at]; entry != END; entry = links[at]) {
      if (entries[entry + KEY] == key) {
        links[at] = entries[entry + NEXT];
        entries[entry + KEY] = REMOVED;
        size--;
        woken.accept(entries[entry + EPHEMERON]);
      } else {
        links = entries;
        at = entry + NEXT;
      }
    }
  }

  /** Does the same for every key that passes a test. */
  void removeIf(IntPredicate isAlive, IntConsumer woken) {
    for (int entry = ENTRY_SIZE; entry < end && size > 0; entry += ENTRY_SIZE) {
      int key = entries[entry + KEY];
      if (key != REMOVED && isAlive.test(key)) {
        remove(key, woken);
      }
    }
  }

  private void grow() {
    int oldEnd = end;
    buckets = new int[2 * buckets.length];
    entries = Arrays.copyOf(entries, buckets.length * ENTRY_SIZE);
    end = ENTRY_SIZE;
    size = 0;
    for (int entry = ENTRY_SIZE; entry < oldEnd; entry += ENTRY_SIZE) {
      if (entries[entry + KEY] != REMOVED) {
        link(entries[entry + KEY], entries[entry + EPHEMERON]);
      }
    }
  }

  private void link(int key, int ephemeron) {
    int bucket = bucketOf(key);
    entries[end + KEY] = key;
    entries[end + EPHEMERON] = ephemeron;
    entries[end + NEXT] = buckets[bucket];
    buckets[bucket] = end;
    end += ENTRY_SIZE;
    size++;
  }

  /** Neighbours in the heap get buckets near each other, but no stride of keys fills just a few. */
  private int bucketOf(int key) {
    int scatteredPage = (key >>> 10) * 0x9E3779B9;
    return ((key >>> 2) + (scatteredPage ^ scatteredPage >>> 16)) & (buckets.length - 1);
  }
}
