package io.jvmmemory.testkit.watchdog;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;

/**
 * Runs a task, and gives up on it when it stalls. Time counts only while the task computes or is
 * blocked, so a busy machine or a breakpoint is no stall.
 */
public final class Watchdog {
  private static final long TICK_MILLIS = 20;
  private static final int TICKS_TO_END = 50;

  private final Watch watch = new Watch();
  private long steps = -1;
  private long cpuNanos;
  private long stalledNanos;

  private Watchdog() {}

  /**
   * Returns the result of {@code task}.
   *
   * @throws ExecutionException with whatever the task threw, or with a {@link Stall}
   */
  public static <T> T run(Duration patience, Function<Watch, T> task) throws ExecutionException {
    Watchdog watchdog = new Watchdog();
    FutureTask<T> result = new FutureTask<>(() -> task.apply(watchdog.watch));
    Thread worker = watchdog.watch.newThread(result);
    worker.start();
    try {
      watchdog.await(worker, patience);
      return result.get();
    } catch (InterruptedException e) {
      watchdog.watch.abandon();
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted while testing a collector");
    }
  }

  private void await(Thread worker, Duration patience)
      throws ExecutionException, InterruptedException {
    for (worker.join(TICK_MILLIS); worker.isAlive(); worker.join(TICK_MILLIS)) {
      tick();
      if (stalledNanos > patience.toNanos()) {
        throw new ExecutionException(giveUp(patience));
      }
    }
  }

  private void tick() {
    long stepsNow = watch.steps();
    long cpuNow =
        watch.threads().stream()
            .mapToLong(
                thread ->
                    Math.max(
                        0, ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId())))
            .sum();
    long counted =
        runningThread().isPresent()
            ? Math.max(0, cpuNow - cpuNanos)
            : MILLISECONDS.toNanos(TICK_MILLIS);
    stalledNanos = stepsNow == steps ? stalledNanos + counted : 0;
    steps = stepsNow;
    cpuNanos = cpuNow;
  }

  private Stall giveUp(Duration patience) throws InterruptedException {
    StackTraceElement[] stack = runningThread().orElse(watch.threads().get(0)).getStackTrace();
    // Again and again, since the loop may write over the poison.
    for (int tick = 0; tick < TICKS_TO_END && isAlive(); tick++) {
      watch.abandon();
      Thread.sleep(TICK_MILLIS);
    }
    return new Stall(patience.toMillis(), stack, isAlive());
  }

  private Optional<Thread> runningThread() {
    return watch.threads().stream()
        .filter(thread -> thread.getState() == Thread.State.RUNNABLE)
        .findFirst();
  }

  private boolean isAlive() {
    return watch.threads().stream().anyMatch(Thread::isAlive);
  }
}
