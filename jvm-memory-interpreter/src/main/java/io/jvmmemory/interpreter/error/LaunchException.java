package io.jvmmemory.interpreter.error;

/** A program cannot start: its source does not compile, or it has no main method. */
public final class LaunchException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Reports the cause in the words that {@code java} would use. */
  public LaunchException(String message) {
    super(message);
  }
}
