package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The host threads that share the work of a pause. The pausing thread is one of them. The others
 * are daemons, which start when they are first needed and end with {@link #close}.
 */
public final class Workers implements AutoCloseable {
  /** About as long as it takes to wake a thread, after which it is cheaper to sleep. */
  private static final int SPINS = 1000;

  private static final long POLL_NANOS = 50_000;
  private static final int GRAINS_IN_THRESHOLD = 16;

  /** Unwinds a worker whose task cannot succeed, since another worker has failed. */
  private static final class Abandoned extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final int count;
  private final int thresholdWords;
  private final List<Thread> helpers = new ArrayList<>();
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private final AtomicInteger sleepers = new AtomicInteger();
  private final AtomicInteger busyHelpers = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final AtomicLong rounds = new AtomicLong();
  private volatile @Nullable IntConsumer task;
  private volatile boolean closed;

  /**
   * Creates {@code count} workers, and starts no thread yet.
   *
   * @param thresholdWords the size of the live objects from which a phase repays waking the others
   * @throws IllegalArgumentException if there is no worker, or the threshold is negative
   */
  public Workers(int count, int thresholdWords) {
    if (count < 1 || thresholdWords < 0) {
      throw new IllegalArgumentException(
          "Needs at least 1 worker and a threshold of at least 0, not "
              + count
              + " and "
              + thresholdWords);
    }
    this.count = count;
    this.thresholdWords = thresholdWords;
  }

  /** Returns the pausing thread alone, which need not be closed. */
  public static Workers alone() {
    return new Workers(1, 0);
  }

  /** Ends the threads, and waits until they have ended. */
  @Override
  public void close() {
    closed = true;
    signal();
    boolean interrupted = false;
    for (Thread helper : helpers) {
      while (helper.isAlive()) {
        try {
          helper.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  int count() {
    return count;
  }

  /** Returns whether a phase that handles so many words should be shared. */
  boolean repay(long words) {
    return count > 1 && words >= thresholdWords;
  }

  /** Returns how many words a worker handles before it looks at the others. */
  int grainWords() {
    return Math.max(Memory.MIN_OBJECT_WORDS, thresholdWords / GRAINS_IN_THRESHOLD);
  }

  /**
   * Runs {@code task} with each worker's number, 0 being the caller's. Once all have stopped, it
   * throws what the first one to fail threw.
   */
  void run(IntConsumer task) {
    if (closed) {
      throw new IllegalStateException("The workers are closed");
    }
    startHelpers();
    this.task = task;
    busyHelpers.set(helpers.size());
    rounds.incrementAndGet();
    signal();
    perform(0);
    waitUntil(() -> busyHelpers.get() == 0);
    // The threads of a runtime that nobody closes must not keep its heap.
    this.task = null;
    Throwable thrown = failure.getAndSet(null);
    if (thrown instanceof RuntimeException exception) {
      throw exception;
    } else if (thrown instanceof Error error) {
      throw error;
    } else if (thrown != null) {
      throw new IllegalStateException("A worker failed", thrown);
    }
  }

  /** Waits for a condition on volatile state. Whoever makes it true calls {@link #signal}. */
  void await(BooleanSupplier condition) {
    waitUntil(() -> failure.get() != null || condition.getAsBoolean());
    stopIfAnotherFailed();
  }

  /** Waits for a condition that will soon be true, and that nobody signals. */
  void poll(BooleanSupplier condition) {
    while (!spinUntil(condition)) {
      stopIfAnotherFailed();
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Has the waiting workers test their conditions again. */
  void signal() {
    if (sleepers.get() > 0) {
      lock.lock();
      try {
        changed.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }

  void stopIfAnotherFailed() {
    if (failure.get() != null) {
      throw new Abandoned();
    }
  }

  private void startHelpers() {
    long lastRound = rounds.get();
    while (helpers.size() < count - 1) {
      int worker = helpers.size() + 1;
      Thread helper =
          new Thread(null, () -> serve(worker, lastRound), "jvm-memory-gc-" + worker, 0, false);
      helper.setDaemon(true);
      helper.start();
      helpers.add(helper);
    }
  }

  private void serve(int worker, long lastRound) {
    for (long round = lastRound + 1; awaitRound(round); round++) {
      perform(worker);
      if (busyHelpers.decrementAndGet() == 0) {
        signal();
      }
    }
  }

  private boolean awaitRound(long round) {
    waitUntil(() -> closed || rounds.get() == round);
    return !closed;
  }

  private void perform(int worker) {
    try {
      Objects.requireNonNull(task).accept(worker);
    } catch (Throwable thrown) {
      failure.compareAndSet(null, thrown);
      signal();
    }
  }

  private static boolean spinUntil(BooleanSupplier condition) {
    for (int spin = 0; spin < SPINS; spin++) {
      if (condition.getAsBoolean()) {
        return true;
      }
      Thread.onSpinWait();
    }
    return false;
  }

  private void waitUntil(BooleanSupplier condition) {
    if (spinUntil(condition)) {
      return;
    }
    lock.lock();
    try {
      sleepers.incrementAndGet();
      while (!condition.getAsBoolean()) {
        changed.awaitUninterruptibly();
      }
    } finally {
      sleepers.decrementAndGet();
      lock.unlock();
    }
  }
}
