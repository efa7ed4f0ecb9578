package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmMethod;
import java.util.List;

/**
 * A thread's frames (JVMS 2.5.2). They live in primitive arrays, and a {@link Frame} is only a view
 * of them, which the host's compiler removes when it does not escape.
 */
public interface ThreadStack {
  /**
   * Invokes {@code method}. Its arguments, on top of the caller's operand stack, become its first
   * locals. The bottom frame has no caller, so its arguments start as zero or null.
   *
   * @throws io.jvmmemory.error.JvmStackOverflowException if the frame would exceed {@code -Xss}
   */
  Frame push(JvmMethod method);

  /** Invokes {@code method}, and has {@link #pop} set the caller's PC to {@code returnAddress}. */
  Frame push(JvmMethod method, int returnAddress);

  /**
   * Completes the current frame normally. Its result, on top of its operand stack, moves to the
   * caller's. The bottom frame's result is dropped.
   */
  void pop();

  /** Completes the current frame abruptly: there is no result, and the caller's PC stays. */
  void unwind();

  /**
   * Returns the current frame.
   *
   * @throws io.jvmmemory.error.InactiveFrameException if the stack is empty
   */
  Frame current();

  /** Returns the frames, the current one first. */
  List<Frame> frames();

  /** Returns the number of frames. */
  int depth();

  /** Returns the bytes that the frames would take in HotSpot's interpreter. */
  long usedBytes();
}
