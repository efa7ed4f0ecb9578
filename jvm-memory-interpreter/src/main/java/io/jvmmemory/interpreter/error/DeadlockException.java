package io.jvmmemory.interpreter.error;

/** No guest thread can ever run again. The message has each one's stack and what it waits for. */
public final class DeadlockException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Reports the waiting threads. */
  public DeadlockException(String message) {
    super(message);
  }
}
