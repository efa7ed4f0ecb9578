package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.thread.RawAccess;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Who waits for whom, through monitors and the locks of {@code java.util.concurrent}. */
final class Deadlocks {
  private static final String OWNABLE = "java.util.concurrent.locks.AbstractOwnableSynchronizer";

  private Deadlocks() {}

  /** Returns whether the chain of owners that a thread waits for runs in a circle. */
  static boolean waitsOnCycle(GuestThread thread) {
    Set<GuestThread> seen = new HashSet<>(List.of(thread));
    for (GuestThread owner = ownerAwaitedBy(thread); owner != null; owner = ownerAwaitedBy(owner)) {
      if (!seen.add(owner)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether this is a service thread of the JDK with none of the program's work in hand.
   */
  static boolean isIdle(GuestThread thread) {
    return thread.idler
        && Backtraces.placesOf(thread).stream()
            .allMatch(place -> place.method().owner().loader() == thread.machine.loaders.boot);
  }

  /** Describes the program's own threads. */
  static String describe(Collection<GuestThread> threads) {
    StringJoiner text = new StringJoiner("\n\n").add("Deadlock: no thread can go on.");
    for (GuestThread thread : threads) {
      Wait.Reason reason = thread.waiting == null ? null : thread.waiting.reason();
      if (!isIdle(thread)
          && reason != Wait.Reason.COLLECTION
          && reason != Wait.Reason.OTHER_THREADS) {
        text.add(Backtraces.describe(thread));
      }
    }
    return text.toString();
  }

  /** Says what a thread waits for, and who has it. */
  static String describe(GuestThread thread, Wait wait) {
    long object = objectAwaitedBy(thread);
    if (object == RawAccess.NULL) {
      return wait.toString();
    }
    GuestThread owner = ownerAwaitedBy(thread);
    return wait.reason().text
        + (wait.reason() == Wait.Reason.PERMIT ? " on a " : " a ")
        + thread.raw.typeOf(object)
        + (owner == null ? "" : ", held by \"" + thread.machine.threadObjects.nameOf(owner) + "\"");
  }

  private static long objectAwaitedBy(GuestThread thread) {
    Wait wait = thread.waiting;
    if (wait != null && wait.subject() instanceof Monitor monitor) {
      return thread.raw.resolve(monitor.object);
    }
    return wait != null && wait.reason() == Wait.Reason.PERMIT
        ? thread.raw.getReference(
            thread.machine.threadObjects.objectOf(thread),
            thread.machine.field("java.lang.Thread.parkBlocker"))
        : RawAccess.NULL;
  }

  private static @Nullable GuestThread ownerAwaitedBy(GuestThread thread) {
    Wait wait = thread.waiting;
    if (wait != null && wait.subject() instanceof Monitor monitor) {
      return wait.reason() == Wait.Reason.MONITOR ? monitor.owner : null;
    }
    Machine machine = thread.machine;
    JvmClass ownable = machine.loaders.boot.findLoaded(OWNABLE).orElse(null);
    long lock = objectAwaitedBy(thread);
    if (ownable == null
        || lock == RawAccess.NULL
        || !thread.raw.typeOf(lock).isSubtypeOf(ownable)) {
      return null;
    }
    long owner = thread.raw.getReference(lock, ownable.field("exclusiveOwnerThread"));
    return owner == RawAccess.NULL ? null : machine.threadObjects.threadOf(thread.raw, owner);
  }
}
