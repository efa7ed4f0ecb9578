package io.jvmmemory.lab.workload;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;

/** Builds complete binary trees on the operand stack. Each node records its height. */
final class Trees {
  /** The depth of the smallest short-lived trees. */
  static final int MIN_DEPTH = 4;

  private final RawAccess raw;
  private final Frame frame;
  private final JvmClass node;
  private final JvmField left;
  private final JvmField right;
  private final JvmField height;

  /** Adds the fields of a node to {@code definition}, and defines it. */
  Trees(Mutator mutator, ClassDefinition definition) {
    String self = "L" + definition.name().replace('.', '/') + ";";
    raw = mutator.raw;
    frame = mutator.frame;
    node = mutator.define(definition.field("left", self).field("right", self).field("height", "I"));
    left = node.field("left");
    right = node.field("right");
    height = node.field("height");
  }

  static int nodeCount(int depth) {
    return (2 << depth) - 1;
  }

  /** Pushes a tree whose children are older than their parents. */
  void pushBottomUp(int depth) {
    if (depth == 0) {
      frame.pushReference(newNode(0));
      return;
    }
    pushBottomUp(depth - 1);
    pushBottomUp(depth - 1);
    long parent = newNode(depth);
    raw.setReference(parent, right, frame.popReference());
    raw.setReference(parent, left, frame.popReference());
    frame.pushReference(parent);
  }

  /** Pushes a tree whose parents are older than their children. */
  void pushTopDown(int depth) {
    frame.pushReference(newNode(depth));
    if (depth > 0) {
      attachTopDown(left, depth - 1);
      attachTopDown(right, depth - 1);
    }
  }

  /** Pops a tree, and returns the number of its nodes plus the sum of their heights. */
  long popAndWeigh() {
    return weigh(frame.popReference());
  }

  private void attachTopDown(JvmField side, int depth) {
    pushTopDown(depth);
    long child = frame.popReference();
    raw.setReference(frame.peekReference(0), side, child);
  }

  private long newNode(int depth) {
    long created = raw.allocate(node);
    raw.setInt(created, height, depth);
    return created;
  }

  private long weigh(long tree) {
    long weight = 1L + raw.getInt(tree, height);
    long leftChild = raw.getReference(tree, left);
    return leftChild == RawAccess.NULL
        ? weight
        : weight + weigh(leftChild) + weigh(raw.getReference(tree, right));
  }
}
