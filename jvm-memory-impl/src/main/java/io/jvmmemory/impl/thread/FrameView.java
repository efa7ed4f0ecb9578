package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.InactiveFrameException;
import io.jvmmemory.impl.classes.RuntimeMethod;

/** One invocation. It is known by its serial number, so it is never mistaken for its successor. */
final class FrameView extends SlotFrame {
  private final int frame;
  private final long serial;
  private final RuntimeMethod method;

  FrameView(RuntimeStack stack, int frame, long serial, RuntimeMethod method) {
    super(stack);
    this.frame = frame;
    this.serial = serial;
    this.method = method;
  }

  @Override
  public JvmMethod method() {
    return method;
  }

  @Override
  int index() {
    return stack.activeSerial == serial ? frame : stack.checkOnStack(frame, serial, method);
  }

  @Override
  int local(int index, int width) {
    return stack.activeSerial == serial
        ? stack.local(index, width)
        : stack.local(index(), index, width);
  }

  @Override
  int operand(int depth, int width) {
    return stack.operand(index(), depth, width);
  }

  @Override
  void checkCurrent() {
    if (stack.activeSerial != serial) {
      stack.checkOnStack(frame, serial, method);
      throw new InactiveFrameException(
          "The operands of " + method + " cannot change until its callee returns");
    }
  }

  @Override
  public String toString() {
    return "frame " + frame + ": " + method;
  }
}
