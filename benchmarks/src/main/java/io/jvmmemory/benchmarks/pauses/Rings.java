package io.jvmmemory.benchmarks.pauses;

import io.jvmmemory.Jvm;
import io.jvmmemory.benchmarks.work.NodeClass;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.RawAccess;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A table of doubly linked rings of eight nodes. Each turn picks a ring at random, gives it a new
 * node, drops its oldest, and makes three nodes that die at once. So a quarter of what is allocated
 * grows old, old objects die all over the heap, and no node lies near those that it refers to.
 */
final class Rings {
  static final int RING_NODES = 8;

  private static final int NODE_BYTES = 32;
  private static final int TEMPORARIES = 3;

  private final RawAccess raw;
  private final NodeClass node;
  private final GlobalHandle table;
  private final int rings;
  private final SplittableRandom random = new SplittableRandom(1);
  private long turns;

  /**
   * Builds the rings. A node's {@code left} is the next older one, and the table has the newest.
   */
  Rings(Jvm jvm, int objects) {
    raw = jvm.newThread("rings").raw();
    node = NodeClass.define(jvm);
    rings = objects / RING_NODES;
    table = raw.newGlobal(raw.allocateArray(node.type().arrayClass(), rings));
    int[] order = IntStream.range(0, rings).toArray();
    for (int round = 0; round < RING_NODES; round++) {
      for (int left = rings; left > 0; left--) {
        int drawn = random.nextInt(left);
        int ring = order[drawn];
        order[drawn] = order[left - 1];
        order[left - 1] = ring;
        grow(ring);
      }
    }
  }

  /** Returns the size of the nodes and the table. */
  static long liveBytes(int objects) {
    return (long) objects * NODE_BYTES + (long) objects / RING_NODES * Integer.BYTES;
  }

  long turns() {
    return turns;
  }

  void turn() {
    for (int i = 0; i < TEMPORARIES; i++) {
      raw.allocate(node.type());
    }
    long newest = grow(random.nextInt(rings));
    long oldest = raw.getReference(newest, node.right());
    link(raw.getReference(oldest, node.right()), newest);
    turns++;
  }

  /** Fails unless every ring holds its eight newest nodes in order, and no turn was lost. */
  void check() {
    long added = 0;
    for (int ring = 0; ring < rings; ring++) {
      long newest = raw.getReference(raw.resolve(table), ring);
      int id = raw.getInt(newest, node.id());
      long next = newest;
      for (int i = 0; i < RING_NODES; i++) {
        require(raw.getInt(next, node.id()) == id - i);
        next = raw.getReference(next, node.left());
      }
      require(next == newest);
      added += id + 1 - RING_NODES;
    }
    require(added == turns);
  }

  private long grow(int ring) {
    long added = raw.allocate(node.type());
    long heads = raw.resolve(table);
    long newest = raw.getReference(heads, ring);
    if (newest == RawAccess.NULL) {
      link(added, added);
    } else {
      raw.setInt(added, node.id(), raw.getInt(newest, node.id()) + 1);
      link(raw.getReference(newest, node.right()), added);
      link(added, newest);
    }
    raw.setReference(heads, ring, added);
    return added;
  }

  private void link(long from, long to) {
    raw.setReference(from, node.left(), to);
    raw.setReference(to, node.right(), from);
  }

  private static void require(boolean intact) {
    if (!intact) {
      throw new IllegalStateException("The collector has damaged the rings");
    }
  }
}
