package io.jvmmemory.interpreter;

import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.interpreter.Execution.ThreadStatus;

/**
 * Hears of a guest's exceptions. It may inspect frames and the heap, but must not allocate, collect
 * or throw.
 */
public interface ExceptionListener {
  /**
   * Called before a frame is unwound, so the thread's current frame is at the bytecode or in the
   * native method that throws. A {@code finally} block that passes an exception on throws it again.
   */
  default void thrown(ThreadStatus thread, HeapObject exception) {}

  /** Called when an exception has left {@code main} or {@code run}, and is yet to be reported. */
  default void uncaught(ThreadStatus thread, HeapObject exception) {}
}
