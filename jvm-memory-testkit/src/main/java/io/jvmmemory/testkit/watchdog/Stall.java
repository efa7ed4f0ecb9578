package io.jvmmemory.testkit.watchdog;

/** A task made no progress. The stack trace is that of its thread. */
public final class Stall extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean stillRunning;

  Stall(long millis, StackTraceElement[] stack, boolean stillRunning) {
    super("one operation had not ended after " + millis + " ms");
    this.stillRunning = stillRunning;
    setStackTrace(stack);
  }

  /** Returns whether a thread of the task could not be stopped. */
  public boolean isStillRunning() {
    return stillRunning;
  }
}
