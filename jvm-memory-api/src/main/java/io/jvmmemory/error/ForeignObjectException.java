package io.jvmmemory.error;

/** A handle, class, field or method belongs to another model JVM. */
public final class ForeignObjectException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public ForeignObjectException(String message) {
    super(message);
  }
}
