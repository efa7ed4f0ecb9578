package io.jvmmemory.impl.roots;

import io.jvmmemory.heap.Root;
import java.util.Arrays;

/** Objects that are kept alive until they are taken, first in, first out. */
public final class RootQueue {
  private final RootTable table = new RootTable();

  /** For each index in the table, that of the object that came after. */
  private int[] next = {};

  private int first;
  private int last;
  private int size;

  public RootQueue(Roots roots, Root.Kind kind, String description) {
    roots.add(table.asRoots(kind, object -> description));
  }

  public synchronized void add(int object) {
    int index = table.add(object);
    if (index == next.length) {
      next = Arrays.copyOf(next, index + index / 2 + 16);
    }
    if (size++ == 0) {
      first = index;
    } else {
      next[last] = index;
    }
    last = index;
  }

  public synchronized int size() {
    return size;
  }

  /** Removes and returns the oldest object, or 0 if there is none. */
  public synchronized int poll() {
    if (size == 0) {
      return 0;
    }
    int object = table.get(first);
    table.remove(first);
    first = next[first];
    size--;
    return object;
  }
}
