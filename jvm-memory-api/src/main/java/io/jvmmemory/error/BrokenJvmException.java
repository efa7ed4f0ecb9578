package io.jvmmemory.error;

/**
 * A collector or listener failed, so the heap can no longer be trusted. Every later call that uses
 * the heap or a thread throws this too, except {@code close}.
 */
public final class BrokenJvmException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /** Reports that {@code cause} broke the runtime. */
  public BrokenJvmException(Throwable cause) {
    super("This model JVM is broken, because its collector or a listener failed: " + cause, cause);
  }
}
