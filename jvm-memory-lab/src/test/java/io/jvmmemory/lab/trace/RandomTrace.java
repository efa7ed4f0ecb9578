package io.jvmmemory.lab.trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A random trace that uses only reachable objects, with the plain graph that it builds. */
final class RandomTrace {
  private static final int THREADS = 4;
  private static final int MAX_ROOTS = 150;

  /** Compared by identity. */
  private static final class Node {
    final long id;
    final int bytes;
    final Node[] slots;

    Node(long id, int bytes, int slots) {
      this.id = id;
      this.bytes = bytes;
      this.slots = new Node[slots];
    }
  }

  private record ThreadRoot(int thread, Node node) {}

  final StringBuilder text = new StringBuilder();
  long allocated;

  private final Random random;
  private final List<ThreadRoot> roots = new ArrayList<>();
  private final Map<String, Node> statics = new HashMap<>();
  private final Node[] newborns = new Node[THREADS];

  RandomTrace(long seed, int steps, long idStride) {
    random = new Random(seed);
    for (int i = 0; i < steps; i++) {
      step(random.nextInt(THREADS), idStride);
    }
  }

  long liveObjects() {
    return reachable().size();
  }

  long liveBytes() {
    return reachable().stream().mapToLong(node -> node.bytes).sum();
  }

  private void step(int thread, long idStride) {
    Node newborn = newborns[thread];
    newborns[thread] = null;
    if (newborn != null) {
      keep(thread, newborn);
    } else if (roots.size() > MAX_ROOTS) {
      ThreadRoot root = roots.remove(random.nextInt(roots.size()));
      line("- T" + root.thread() + " O" + root.node().id);
    } else if (roots.isEmpty() || random.nextInt(4) > 0) {
      int bytes = random.nextInt(random.nextInt(5) == 0 ? 3000 : 200);
      Node node = new Node(++allocated * idStride, bytes, random.nextInt(5));
      line(
          "a T"
              + thread
              + " O"
              + node.id
              + " S"
              + bytes
              + " N"
              + node.slots.length
              + " C"
              + random.nextInt(9));
      newborns[thread] = node;
    } else {
      Node node = pickReachable();
      line("r T" + thread + " O" + node.id + " F16 S4 V0");
      keep(thread, node);
    }
  }

  private void keep(int thread, Node node) {
    Node parent = roots.isEmpty() ? null : pickReachable();
    if (random.nextInt(20) == 0) {
      String field = "C" + random.nextInt(3) + " F" + random.nextInt(3);
      Node value = random.nextInt(4) == 0 ? null : node;
      statics.put(field, value);
      line("c T" + thread + " " + field + " O" + (value == null ? 0 : value.id));
    } else if (parent != null && parent.slots.length > 0 && random.nextInt(3) > 0) {
      int slot = random.nextInt(parent.slots.length);
      parent.slots[slot] = node;
      line("w T" + thread + " P" + parent.id + " #" + slot + " O" + node.id + " F0 S4 V0");
    } else {
      roots.add(new ThreadRoot(thread, node));
      line("+ T" + thread + " O" + node.id);
    }
  }

  private Node pickReachable() {
    Node node = roots.get(random.nextInt(roots.size())).node();
    while (node.slots.length > 0 && random.nextInt(4) > 0) {
      Node child = node.slots[random.nextInt(node.slots.length)];
      node = child == null ? node : child;
    }
    return node;
  }

  private Set<Node> reachable() {
    List<Node> waiting = new ArrayList<>(statics.values());
    roots.forEach(root -> waiting.add(root.node()));
    Set<Node> seen = new HashSet<>();
    while (!waiting.isEmpty()) {
      Node node = waiting.remove(waiting.size() - 1);
      if (node != null && seen.add(node)) {
        waiting.addAll(Arrays.asList(node.slots));
      }
    }
    return seen;
  }

  private void line(String line) {
    text.append(line).append('\n');
  }
}
