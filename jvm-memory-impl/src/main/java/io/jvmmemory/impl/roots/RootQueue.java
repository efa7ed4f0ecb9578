package io.jvmmemory.impl.roots;

import io.jvmmemory.heap.Root;
import java.util.ArrayDeque;
import java.util.Queue;

/** Objects that are kept alive until they are taken, first in, first out. */
public final class RootQueue {
  private final RootTable table = new RootTable();
  private final Queue<Integer> order = new ArrayDeque<>();

  public RootQueue(Roots roots, Root.Kind kind, String description) {
    roots.add(table.asRoots(kind, object -> description));
  }

  public synchronized void add(int object) {
    order.add(table.add(object));
  }

  public synchronized int size() {
    return order.size();
  }

  /** Removes and returns the oldest object, or 0 if there is none. */
  public synchronized int poll() {
    Integer index = order.poll();
    if (index == null) {
      return 0;
    }
    int object = table.get(index);
    table.remove(index);
    return object;
  }
}
