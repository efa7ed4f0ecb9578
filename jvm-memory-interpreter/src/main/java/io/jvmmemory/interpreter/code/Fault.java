package io.jvmmemory.interpreter.code;

import io.jvmmemory.interpreter.error.GuestException;
import org.jspecify.annotations.Nullable;

/** A run-time exception of one bytecode, which need not be the last of its instruction. */
public final class Fault extends GuestException {
  private static final long serialVersionUID = 1L;

  public final int pc;

  Fault(int pc, Class<? extends Throwable> type, @Nullable String message) {
    super(type, message);
    this.pc = pc;
  }

  /** Takes over an exception that the model throws with the JVM's own class and message. */
  Fault(int pc, RuntimeException cause) {
    this(pc, cause.getClass(), cause.getMessage());
  }

  static long nonNull(long reference, int pc) {
    if (reference == 0) {
      throw new Fault(pc, NullPointerException.class, null);
    }
    return reference;
  }

  static Fault divisionByZero(int pc) {
    return new Fault(pc, ArithmeticException.class, "/ by zero");
  }
}
