package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.JvmClass;
import org.jspecify.annotations.Nullable;

/**
 * What a thread waits for.
 *
 * @param subject the monitor or the class, if the reason has one
 * @param nanos how long at most, or {@link #FOREVER}
 */
public record Wait(Reason reason, @Nullable Object subject, long nanos) {
  public static final long FOREVER = -1;

  /** Why a thread waits, in the words of a thread dump. */
  public enum Reason {
    MONITOR("waiting to lock"),
    NOTIFICATION("waiting on"),
    PERMIT("parked"),
    SLEEP("sleeping"),
    INITIALIZATION("waiting for the initialization of"),
    COLLECTION("waiting for a collection"),
    OTHER_THREADS("waiting for the other threads to end");

    final String text;

    Reason(String text) {
      this.text = text;
    }

    /** Returns whether an interrupt ends the wait. */
    public boolean isInterruptible() {
      return this == NOTIFICATION || this == PERMIT || this == SLEEP;
    }
  }

  public static Wait forever(Reason reason) {
    return new Wait(reason, null, FOREVER);
  }

  static Wait forInitialization(JvmClass type) {
    return new Wait(Reason.INITIALIZATION, type, FOREVER);
  }

  Thread.State state() {
    return switch (reason) {
      case MONITOR -> Thread.State.BLOCKED;
      case INITIALIZATION, COLLECTION -> Thread.State.RUNNABLE;
      default -> isTimed() ? Thread.State.TIMED_WAITING : Thread.State.WAITING;
    };
  }

  boolean isTimed() {
    return nanos != FOREVER;
  }

  @Override
  public String toString() {
    return subject == null ? reason.text : reason.text + " " + subject;
  }
}
