package io.jvmmemory.error;

/**
 * A handle was used after its release, a scope after it was closed, or a direct buffer after it was
 * freed.
 */
public final class ReleasedHandleException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public ReleasedHandleException(String message) {
    super(message);
  }
}
