package io.jvmmemory.impl.sync;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNullElse;

import io.jvmmemory.error.BrokenJvmException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Admits host threads to a runtime, and stops them for pauses.
 *
 * <p>There are three levels of access. A host thread that is {@linkplain #inside inside} knows that
 * no pause is in progress. One that is {@linkplain #exclusively exclusive} also holds the runtime's
 * one lock, and one that has {@linkplain #stopped stopped the world} is alone. Waiting for the lock
 * is a safepoint, so state that must change without one is guarded by a monitor of its own, which
 * is never held across a safepoint.
 *
 * <p>A runtime that is not shared has one host thread, and only checks that it is the caller.
 */
public final class Safepoints {
  private final boolean shared;
  private final HostThread creator = new HostThread();
  private final ReentrantLock lock = new ReentrantLock(/* fair= */ true);
  private final Map<Thread, HostThread> hosts = new ConcurrentHashMap<>();

  private volatile int hostsLastAlive;
  private volatile boolean stopping;
  private volatile boolean closed;
  private volatile @Nullable Throwable failure;

  /** The host thread that is in an object listener. Only it can find itself here. */
  private @Nullable Thread barred;

  public Safepoints(boolean shared) {
    this.shared = shared;
  }

  public boolean isShared() {
    return shared;
  }

  /** Returns the only host thread that may use this runtime, or null if it is shared. */
  public @Nullable Thread confinedTo() {
    return shared ? null : creator.thread;
  }

  /** Returns whether the runtime is neither closed nor broken. */
  public boolean isIntact() {
    return !closed && failure == null;
  }

  /** Throws unless the calling host thread may use this runtime. */
  public void checkUsable() {
    checkState(!closed, "This model JVM is closed");
    checkNotBroken();
    checkState(barred != Thread.currentThread(), "An object listener cannot use the runtime");
    if (!shared && Thread.currentThread() != creator.thread) {
      throw new IllegalStateException(
          "This model JVM belongs to host thread \""
              + creator.thread.getName()
              + "\": build it with Jvm.builder().shared() to use it from others");
    }
  }

  /** Throws if a collector or listener has failed. Any host thread may ask. */
  public void checkNotBroken() {
    Throwable cause = failure;
    if (cause != null) {
      throw new BrokenJvmException(cause);
    }
  }

  /** Runs code that may not use this runtime. Calls do not overlap. */
  public void barred(Runnable listener) {
    barred = Thread.currentThread();
    try {
      listener.run();
    } finally {
      barred = null;
    }
  }

  /** Throws if the caller is a listener or visitor, which runs while the world is stopped. */
  public void checkNotStopped() {
    checkState(
        !hasStoppedTheWorld(), "A listener or visitor cannot do this while the world is stopped");
  }

  /** Returns whether the caller is inside {@link #stopped}. */
  public boolean hasStoppedTheWorld() {
    return stopping && (!shared || lock.isHeldByCurrentThread());
  }

  /** Makes every later use throw, and returns such an exception. The first cause stays. */
  public synchronized BrokenJvmException breakWith(Throwable cause) {
    Throwable first = requireNonNullElse(failure, cause);
    failure = first;
    return new BrokenJvmException(first);
  }

  /** Admits the calling host thread, once any pause is over. Entering again is not a safepoint. */
  public HostThread enter() {
    checkUsable();
    if (!shared) {
      return creator;
    }
    HostThread host = currentHost();
    if (host.entries++ == 0) {
      // Both flags are volatile, so either we see the pause or it sees us.
      host.running = true;
      if (stopping) {
        acquire(host);
        lock.unlock();
      }
      if (!isIntact()) {
        exit(host);
        checkUsable();
      }
    }
    return host;
  }

  public void exit(HostThread host) {
    if (shared && --host.entries == 0) {
      host.running = false;
    }
  }

  /** Lets a pause that another host thread is waiting for go ahead. The caller is inside. */
  public void poll() {
    if (stopping) {
      checkNotStopped();
      exclusively(() -> true);
    }
  }

  /** Runs {@code action} while no other host thread has the world stopped. */
  public <T> T inside(Supplier<T> action) {
    HostThread host = enter();
    try {
      return action.get();
    } finally {
      exit(host);
    }
  }

  /**
   * Gives something back, unless the runtime is closed or broken and so has no use for it. Another
   * host thread may bring that about at any moment.
   */
  public void releasing(Runnable release) {
    try {
      if (isIntact()) {
        release.run();
      }
    } catch (IllegalStateException e) {
      if (isIntact()) {
        throw e;
      }
    }
  }

  /** Runs {@code action} with the runtime's lock. This is a safepoint. */
  public <T> T exclusively(Supplier<T> action) {
    HostThread host = enter();
    if (!shared) {
      return action.get();
    }
    acquire(host);
    try {
      checkUsable();
      return action.get();
    } finally {
      lock.unlock();
      exit(host);
    }
  }

  /** Runs {@code action} while every other host thread is at a safepoint or outside the model. */
  public <T> T stopped(Supplier<T> action) {
    return exclusively(() -> stopOthers(action));
  }

  /**
   * Stops the world for good, even if the runtime is broken, and runs {@code release} if it was
   * open.
   */
  public void close(Runnable release) {
    checkNotStopped();
    HostThread host = shared ? currentHost() : creator;
    acquire(host);
    try {
      if (!closed) {
        stopOthers(
            () -> {
              closed = true;
              release.run();
              return true;
            });
      }
    } finally {
      host.running = false;
      lock.unlock();
    }
  }

  private <T> T stopOthers(Supplier<T> action) {
    if (stopping) {
      return action.get();
    }
    stopping = true;
    try {
      forgetDeadHosts();
      for (HostThread host : hosts.values()) {
        if (host.thread != Thread.currentThread()) {
          host.awaitStopped();
        }
      }
      return action.get();
    } finally {
      stopping = false;
    }
  }

  /** A pause holds the lock throughout, so whoever gets the lock may run again. */
  private void acquire(HostThread host) {
    host.running = false;
    lock.lock();
    host.running = true;
  }

  private HostThread currentHost() {
    HostThread host = hosts.get(Thread.currentThread());
    if (host == null) {
      // Host threads may come and go without there ever being a pause.
      if (hosts.size() > 2 * hostsLastAlive) {
        forgetDeadHosts();
      }
      host = new HostThread();
      hosts.put(host.thread, host);
    }
    return host;
  }

  private void forgetDeadHosts() {
    hosts.keySet().removeIf(thread -> !thread.isAlive());
    hostsLastAlive = hosts.size();
  }
}
