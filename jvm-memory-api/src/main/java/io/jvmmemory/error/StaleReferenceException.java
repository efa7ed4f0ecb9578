package io.jvmmemory.error;

/**
 * A raw reference or heap view is from before the last collector step or from another model JVM, or
 * a class or loader has been unloaded.
 */
public final class StaleReferenceException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public StaleReferenceException(String message) {
    super(message);
  }
}
