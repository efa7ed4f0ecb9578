package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.JvmMethod;

/** Whichever frame is current. When none is, the stack's own bounds checks all fail and say so. */
final class TopFrame extends SlotFrame {
  TopFrame(RuntimeStack stack) {
    super(stack);
  }

  @Override
  public JvmMethod method() {
    return stack.method(index());
  }

  @Override
  int index() {
    return stack.currentIndex();
  }

  @Override
  int local(int index, int width) {
    return stack.local(index, width);
  }

  @Override
  int operand(int depth, int width) {
    return stack.operand(depth, width);
  }

  @Override
  void checkCurrent() {}

  @Override
  public String toString() {
    return "the current frame";
  }
}
