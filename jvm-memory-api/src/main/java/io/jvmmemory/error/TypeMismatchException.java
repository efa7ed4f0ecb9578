package io.jvmmemory.error;

/** A field, element or slot does not hold the type asked for, or an object lacks the field. */
public final class TypeMismatchException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public TypeMismatchException(String message) {
    super(message);
  }
}
