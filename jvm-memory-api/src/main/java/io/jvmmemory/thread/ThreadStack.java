package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmMethod;
import java.util.List;

/**
 * A thread's frames: those of Java methods (JVMS 2.5.2), interleaved with those of native ones
 * (JVMS 2.5.6). A native frame has an operand stack too, for its result and for the arguments of
 * its calls.
 *
 * <p>Frames live in arrays that calls reuse, and a {@link Frame} is only a view of them, which the
 * host's compiler removes when it can. Hot code ignores the views and uses {@link #top}.
 */
public interface ThreadStack {
  /**
   * Invokes {@code method}. Its arguments, on top of the caller's operand stack, become its first
   * locals. The bottom frame has no caller, so its arguments start as zero or null.
   *
   * @throws io.jvmmemory.error.JvmStackOverflowException if the frame would exceed a fixed stack
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if a growable stack cannot grow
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
   * Throws an object, as {@code athrow} does (JVMS 2.10). Frames complete abruptly until one has a
   * handler for it at its PC, or is native.
   *
   * @return true if the current frame is now at a handler, with only the exception on its operand
   *     stack; false if it is native, or the stack is empty
   */
  boolean throwException(Handle exception);

  /** Throws the object of a raw reference; see {@link #throwException(Handle)}. */
  boolean throwException(long exception);

  /**
   * Returns the one frame that always stands for whichever is current, so that calls need no view.
   */
  Frame top();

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

  /** Returns the bytes that native frames take beyond that. */
  long nativeBytes();
}
