package io.jvmmemory.interpreter.vm;

import io.jvmmemory.interpreter.error.GuestException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Locking, waiting and notification (JLS 17.1 and 17.2). An object's header is the collector's, so
 * monitors stand in a table by identity hash for as long as they are in use.
 */
public final class Monitors {
  private final Scheduler scheduler;
  private final Map<Integer, Monitor> byHash = new HashMap<>();

  Monitors(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Takes an object's monitor and returns it, or blocks the thread and returns null. */
  @Nullable Monitor enter(GuestThread thread, long object) {
    Monitor monitor = find(thread, object);
    if (monitor == null) {
      int hash = thread.raw.identityHash(object);
      monitor = new Monitor(thread.raw.newGlobal(object), hash, byHash.get(hash));
      byHash.put(hash, monitor);
    }
    return enter(thread, monitor, 1) ? monitor : null;
  }

  private boolean enter(GuestThread thread, Monitor monitor, int times) {
    if (monitor.owner != null && monitor.owner != thread) {
      monitor.entering.add(thread);
      scheduler.block(thread, new Wait(Wait.Reason.MONITOR, monitor, Wait.FOREVER));
      return false;
    }
    monitor.owner = thread;
    monitor.entries += times;
    return true;
  }

  void exit(Monitor monitor) {
    if (--monitor.entries == 0) {
      release(monitor);
    }
  }

  private void release(Monitor monitor) {
    monitor.owner = null;
    monitor.entries = 0;
    if (!monitor.entering.isEmpty()) {
      scheduler.wake(removeFirst(monitor.entering));
    }
    if (monitor.isIdle()) {
      discard(monitor);
    }
  }

  private static GuestThread removeFirst(Set<GuestThread> threads) {
    GuestThread first = threads.iterator().next();
    threads.remove(first);
    return first;
  }

  private void discard(Monitor monitor) {
    monitor.object.close();
    Monitor first = byHash.remove(monitor.hash);
    Monitor remaining = first == monitor ? monitor.next : first;
    if (remaining != null) {
      byHash.put(monitor.hash, remaining);
    }
    for (Monitor before = remaining; before != null; before = before.next) {
      if (before.next == monitor) {
        before.next = monitor.next;
      }
    }
  }

  private @Nullable Monitor find(GuestThread thread, long object) {
    Monitor monitor = byHash.get(thread.raw.identityHash(object));
    while (monitor != null && thread.raw.resolve(monitor.object) != object) {
      monitor = monitor.next;
    }
    return monitor;
  }

  public boolean holds(GuestThread thread, long object) {
    Monitor monitor = find(thread, object);
    return monitor != null && monitor.owner == thread;
  }

  Monitor owned(GuestThread thread, long object) {
    return checkOwner(thread, find(thread, object));
  }

  static Monitor checkOwner(GuestThread thread, @Nullable Monitor monitor) {
    if (monitor == null || monitor.owner != thread) {
      throw new GuestException(IllegalMonitorStateException.class, "current thread is not owner");
    }
    return monitor;
  }

  /** Does {@code Object.wait}, as the whole of a native method. */
  public void await(Call call, long object, long nanos) {
    GuestThread thread = call.thread;
    Monitor monitor = owned(thread, object);
    call.machine.threadObjects.checkInterrupt(thread, null);
    int entries = monitor.entries;
    monitor.sleepers++;
    monitor.waiting.add(thread);
    release(monitor);
    scheduler.block(thread, new Wait(Wait.Reason.NOTIFICATION, monitor, nanos));
    call.proceed(woken -> reenter(woken, monitor, entries, !monitor.waiting.remove(thread)));
  }

  private void reenter(Call call, Monitor monitor, int entries, boolean notified) {
    if (!enter(call.thread, monitor, entries)) {
      call.proceed(woken -> reenter(woken, monitor, entries, notified));
      return;
    }
    monitor.sleepers--;
    // A thread that was notified returns normally, so that the notification is not lost.
    if (!notified) {
      call.machine.threadObjects.checkInterrupt(call.thread, null);
    }
  }

  /** Does {@code Object.notify} or {@code notifyAll}. */
  public void signal(GuestThread thread, long object, boolean all) {
    Monitor monitor = owned(thread, object);
    Set<GuestThread> waiting = monitor.waiting;
    for (int left = all ? waiting.size() : Math.min(1, waiting.size()); left > 0; left--) {
      GuestThread notified = removeFirst(waiting);
      // One whose time has run out, or that was interrupted, is already on its way.
      if (notified.waiting != null) {
        monitor.entering.add(notified);
        scheduler.block(notified, new Wait(Wait.Reason.MONITOR, monitor, Wait.FOREVER));
      }
    }
  }
}
