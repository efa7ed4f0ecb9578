package io.jvmmemory.benchmarks.work;

import io.jvmmemory.Jvm;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import org.jspecify.annotations.Nullable;

/** Trees through handles, with one scope for each tree. */
public final class HandleTrees implements Trees {
  private final NodeClass node;
  private final JvmThread thread;

  /** Starts a thread in {@code jvm}. */
  public HandleTrees(Jvm jvm, NodeClass node) {
    this.node = node;
    thread = jvm.newThread("handles");
  }

  @Override
  public int buildAndSum() {
    try (HandleScope scope = thread.openScope()) {
      return sum(build(scope, HEIGHT));
    }
  }

  private Handle build(HandleScope scope, int height) {
    if (height == 1) {
      return newNode(scope, height);
    }
    Handle left = build(scope, height - 1);
    Handle right = build(scope, height - 1);
    Handle parent = newNode(scope, height);
    parent.set(node.left(), left);
    parent.set(node.right(), right);
    return parent;
  }

  private Handle newNode(HandleScope scope, int id) {
    Handle object = scope.allocate(node.type());
    object.setInt(node.id(), id);
    return object;
  }

  private int sum(@Nullable Handle tree) {
    return tree == null
        ? 0
        : tree.getInt(node.id()) + sum(tree.get(node.left())) + sum(tree.get(node.right()));
  }
}
