package io.jvmmemory.benchmarks.work;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.ThreadStack;

/**
 * Trees through frames. Building and reading each push a frame for every node, with the argument
 * and the result on the operand stack.
 */
public final class FrameTrees implements Trees {
  private final NodeClass node;
  private final RawAccess raw;
  private final ThreadStack stack;
  private final JvmMethod build;
  private final JvmMethod sum;
  private final Frame frame;

  /** Starts a thread in {@code jvm}. */
  public FrameTrees(Jvm jvm, NodeClass node) {
    this.node = node;
    JvmClass owner =
        jvm.methodArea()
            .define(
                ClassDefinition.named("FrameTrees")
                    .staticMethod("run", "()V", 0, 1)
                    .staticMethod("build", "(I)LNode;", 1, 2)
                    .staticMethod("sum", "(LNode;)I", 1, 1));
    build = owner.method("build", "(I)LNode;");
    sum = owner.method("sum", "(LNode;)I");
    JvmThread thread = jvm.newThread("frames");
    raw = thread.raw();
    stack = thread.stack();
    frame = stack.top();
    stack.push(owner.method("run", "()V"));
  }

  @Override
  public int buildAndSum() {
    frame.pushInt(HEIGHT);
    invokeBuild();
    invokeSum();
    return frame.popInt();
  }

  private void invokeBuild() {
    stack.push(build);
    int height = frame.getInt(0);
    if (height > 1) {
      frame.pushInt(height - 1);
      invokeBuild();
      frame.pushInt(height - 1);
      invokeBuild();
    }
    long parent = raw.allocate(node.type());
    raw.setInt(parent, node.id(), height);
    if (height > 1) {
      raw.setReference(parent, node.right(), frame.popReference());
      raw.setReference(parent, node.left(), frame.popReference());
    }
    frame.pushReference(parent);
    stack.pop();
  }

  private void invokeSum() {
    stack.push(sum);
    long tree = frame.getReference(0);
    int total = raw.getInt(tree, node.id());
    long left = raw.getReference(tree, node.left());
    if (left != RawAccess.NULL) {
      frame.pushReference(left);
      invokeSum();
      total += frame.popInt();
    }
    long right = raw.getReference(tree, node.right());
    if (right != RawAccess.NULL) {
      frame.pushReference(right);
      invokeSum();
      total += frame.popInt();
    }
    frame.pushInt(total);
    stack.pop();
  }
}
