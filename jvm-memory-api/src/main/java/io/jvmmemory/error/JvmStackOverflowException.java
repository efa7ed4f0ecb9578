package io.jvmmemory.error;

/** The model's {@code StackOverflowError}. Like HotSpot's, its message is null. */
public final class JvmStackOverflowException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String threadName;
  private final int depth;

  /** Reports that a thread with {@code depth} frames has no room for another. */
  public JvmStackOverflowException(String threadName, int depth) {
    this.threadName = threadName;
    this.depth = depth;
  }

  /** Returns the name of the thread whose stack is full. */
  public String threadName() {
    return threadName;
  }

  /** Returns the number of frames on that stack. */
  public int depth() {
    return depth;
  }
}
