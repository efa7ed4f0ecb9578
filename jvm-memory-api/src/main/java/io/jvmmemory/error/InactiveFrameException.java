package io.jvmmemory.error;

/**
 * A frame was used after it was popped, or its operand stack while it was not the current frame.
 */
public final class InactiveFrameException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public InactiveFrameException(String message) {
    super(message);
  }
}
