package io.jvmmemory.error;

/** An operand stack would overflow or underflow. */
public final class OperandStackException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception with a message that names the cause. */
  public OperandStackException(String message) {
    super(message);
  }
}
