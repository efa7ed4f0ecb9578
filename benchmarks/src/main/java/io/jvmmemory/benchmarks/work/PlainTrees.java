package io.jvmmemory.benchmarks.work;

import org.jspecify.annotations.Nullable;

/** Trees of plain Java objects. */
public final class PlainTrees implements Trees {
  /** The tree escapes through this field, so the compiler has to allocate all of it. */
  private @Nullable Node latest;

  @Override
  public int buildAndSum() {
    latest = build(HEIGHT);
    return sum(latest);
  }

  private static Node build(int height) {
    if (height == 1) {
      return newNode(height);
    }
    Node left = build(height - 1);
    Node right = build(height - 1);
    Node parent = newNode(height);
    parent.left = left;
    parent.right = right;
    return parent;
  }

  private static Node newNode(int id) {
    Node node = new Node();
    node.id = id;
    return node;
  }

  private static int sum(@Nullable Node tree) {
    return tree == null ? 0 : tree.id + sum(tree.left) + sum(tree.right);
  }
}
