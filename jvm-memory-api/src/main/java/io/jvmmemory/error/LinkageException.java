package io.jvmmemory.error;

/** The model's {@link LinkageError}: a class could not be loaded or linked (JVMS chapter 5). */
public final class LinkageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Class<? extends LinkageError> kind;
  private final String detail;

  /** Reports what a JVM would throw as a {@code kind} with the message {@code detail}. */
  public LinkageException(Class<? extends LinkageError> kind, String detail) {
    super(kind.getSimpleName() + ": " + detail);
    this.kind = kind;
    this.detail = detail;
  }

  /** Returns the error that a JVM would throw, such as {@link NoClassDefFoundError}. */
  public Class<? extends LinkageError> kind() {
    return kind;
  }

  /** Returns the message without the kind. */
  public String detail() {
    return detail;
  }
}
