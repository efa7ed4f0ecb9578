package io.jvmmemory.thread;

import org.jspecify.annotations.Nullable;

/**
 * Reference objects, their queues, and finalization. All are ordinary heap objects, of the classes
 * of {@code java.lang.ref}, which a program may extend. Handles that are returned belong to the
 * scope that this came from, and creating anything is a safepoint.
 *
 * <p>A reference that a collection clears is put on its queue before the pause ends, provided that
 * the reference itself is alive.
 */
public interface References {
  /** Allocates an empty queue. */
  Handle newQueue();

  /** Allocates a reference to {@code referent}. */
  Handle newReference(ReferenceKind kind, Handle referent, @Nullable Handle queue);

  /**
   * Allocates an ephemeron: a weak reference to {@code key} that keeps {@code value} alive only
   * while something else keeps the key alive (Hayes, "Ephemerons: A New Finalization Mechanism",
   * 1997).
   */
  Handle newEphemeron(Handle key, @Nullable Handle value, @Nullable Handle queue);

  /**
   * Returns the referent or key, or null if the reference is cleared or phantom. It counts as a
   * use.
   */
  @Nullable Handle get(Handle reference);

  /** Returns the value of an ephemeron, which is null once that is cleared. */
  @Nullable Handle valueOf(Handle ephemeron);

  /** Replaces the value of an ephemeron, unless that is cleared. */
  void setValue(Handle ephemeron, @Nullable Handle value);

  /** Returns whether the reference has no referent. It does not count as a use. */
  boolean isCleared(Handle reference);

  /** Clears the reference, without putting it on its queue. */
  void clear(Handle reference);

  /** Removes and returns the reference that was queued last, or null if the queue is empty. */
  @Nullable Handle poll(Handle queue);

  /**
   * Returns the cleared reference that has waited longest for an engine to put it on its queue, or
   * null if none waits. They wait only in a runtime built with {@link
   * io.jvmmemory.Jvm.Builder#deferEnqueueing}.
   */
  @Nullable Handle pollCleared();

  /**
   * Returns the object that has waited longest for finalization, or null if none waits. The caller
   * plays the finalizer, and resurrects the object by storing it somewhere.
   *
   * <p>An object whose class declares or inherits {@code finalize()V} starts to wait, with all that
   * it reaches, when a collection first finds it unreachable. That happens once in its life.
   */
  @Nullable Handle pollFinalizable();
}
