package io.jvmmemory.thread;

/**
 * A reference that any thread may use until it is closed, as JNI's global and weak global
 * references are. Read it with {@link HandleScope#resolve} or {@link RawAccess#resolve}.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface GlobalHandle extends AutoCloseable {
  /** Returns whether this handle is weak and its object has been collected. */
  boolean isCleared();

  /** Releases the handle. Closing twice does nothing. */
  @Override
  void close();
}
