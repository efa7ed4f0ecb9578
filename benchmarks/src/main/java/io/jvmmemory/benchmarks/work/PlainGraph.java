package io.jvmmemory.benchmarks.work;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A graph of plain Java objects. */
public final class PlainGraph implements Graph {
  private static final Node[] DROPPED = {};

  private final Blueprint blueprint;
  private Node[] roots = DROPPED;
  private byte[][] arrays = {};

  /** Builds nothing yet. */
  public PlainGraph(Blueprint blueprint) {
    this.blueprint = blueprint;
  }

  @Override
  public void build() {
    Node[] nodes = new Node[blueprint.nodes()];
    arrays = new byte[blueprint.arrays()][];
    for (int id = 0; id < nodes.length; id++) {
      nodes[id] = new Node();
      nodes[id].id = id;
      for (int count = blueprint.deadAfter(id); count > 0; count--) {
        // Linked for a while, so that the compiler has to allocate it.
        Node dead = new Node();
        dead.left = nodes[id].left;
        nodes[id].left = dead;
      }
      int array = blueprint.arrayAfter(id);
      if (array != Blueprint.NONE) {
        arrays[array] = new byte[blueprint.arrayLength(array)];
      }
    }
    for (int id = 0; id < nodes.length; id++) {
      nodes[id].left = find(nodes, blueprint.left(id));
      nodes[id].right = find(nodes, blueprint.right(id));
    }
    roots = Arrays.copyOf(nodes, blueprint.rootCount());
  }

  @Override
  public void drop() {
    roots = DROPPED;
    arrays = new byte[0][];
  }

  @Override
  public long checksum() {
    long sum = Arrays.stream(arrays).mapToLong(array -> array.length).sum();
    BitSet seen = new BitSet();
    Deque<Node> pending = new ArrayDeque<>(Arrays.asList(roots));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (!seen.get(node.id)) {
        seen.set(node.id);
        sum += Blueprint.hash(node.id, follow(node.left, pending), follow(node.right, pending));
      }
    }
    return sum;
  }

  private static @Nullable Node find(Node[] nodes, int id) {
    return id == Blueprint.NONE ? null : nodes[id];
  }

  private static int follow(@Nullable Node target, Deque<Node> pending) {
    if (target == null) {
      return Blueprint.NONE;
    }
    pending.push(target);
    return target.id;
  }
}
