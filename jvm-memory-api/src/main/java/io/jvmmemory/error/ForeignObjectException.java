package io.jvmmemory.error;

/**
 * A handle, thread, loader, class, field or method belongs to another model JVM or to none, as a
 * mock does, or in a shared JVM a handle belongs to another thread.
 */
public final class ForeignObjectException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public ForeignObjectException(String message) {
    super(message);
  }
}
