package io.jvmmemory.benchmarks.work;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;

/**
 * Trees through raw references. Those do not outlive an allocation, so finished subtrees wait for
 * their parent in the locals of a single frame, two for each height.
 */
public final class RawTrees implements Trees {
  private final NodeClass node;
  private final JvmThread thread;
  private final RawAccess raw;
  private final Frame roots;

  /** Starts a thread in {@code jvm}. */
  public RawTrees(Jvm jvm, NodeClass node) {
    this.node = node;
    MethodArea classes = jvm.methodArea();
    JvmClass owner =
        classes
            .newLoader("trees", classes.bootLoader())
            .define(
                ClassDefinition.named("RawTrees").staticMethod("run", "()V", 2 * HEIGHT + 2, 0));
    thread = jvm.newThread("raw");
    try (JvmThread.Entry entry = thread.enter()) {
      raw = thread.raw();
      roots = thread.stack().push(owner.method("run", "()V"));
    }
  }

  /** Returns the thread, which the caller must enter if the runtime is shared. */
  public JvmThread thread() {
    return thread;
  }

  @Override
  public int buildAndSum() {
    return sum(build(HEIGHT));
  }

  private long build(int height) {
    if (height == 1) {
      return newNode(height);
    }
    int left = 2 * height;
    int right = left + 1;
    roots.setReference(left, build(height - 1));
    roots.setReference(right, build(height - 1));
    long parent = newNode(height);
    raw.setReference(parent, node.left(), roots.getReference(left));
    raw.setReference(parent, node.right(), roots.getReference(right));
    return parent;
  }

  private long newNode(int id) {
    long object = raw.allocate(node.type());
    raw.setInt(object, node.id(), id);
    return object;
  }

  private int sum(long tree) {
    return tree == RawAccess.NULL
        ? 0
        : raw.getInt(tree, node.id())
            + sum(raw.getReference(tree, node.left()))
            + sum(raw.getReference(tree, node.right()));
  }
}
