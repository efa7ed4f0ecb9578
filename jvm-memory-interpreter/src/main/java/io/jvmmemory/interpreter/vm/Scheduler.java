package io.jvmmemory.interpreter.vm;

import io.jvmmemory.interpreter.error.DeadlockException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the guest's threads in turns on the calling host thread. The seed alone decides whose turn
 * it is and for how many bytecodes, and time is the count of those, so a run repeats exactly.
 */
public final class Scheduler {
  /** Short enough for races to show, and long enough for switching to cost nothing. */
  private static final int MAX_TURN_STEPS = 20_000;

  private static final long NANOS_PER_STEP = 2;

  /** So that a thread that yields in a loop does not take long to wait for one that sleeps. */
  private static final long NANOS_PER_YIELD = 1_000;

  /** A time this far off is a program's way of saying never. */
  private static final long NEVER = TimeUnit.DAYS.toNanos(100 * 365);

  /** How long a daemon, such as a watchdog, has to break a cycle of locks or end the program. */
  private static final long GRACE_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** An alarm is idle if its thread will find nothing to do, and so wake no other. */
  private record Alarm(long time, long serial, GuestThread thread, boolean idle)
      implements Comparable<Alarm> {
    @Override
    public int compareTo(Alarm other) {
      return time != other.time
          ? Long.compare(time, other.time)
          : Long.compare(serial, other.serial);
    }
  }

  private final SplittableRandom random;
  private final Set<GuestThread> threads = new LinkedHashSet<>();

  /** Those that wait only for their turn. */
  private final List<GuestThread> ready = new ArrayList<>();

  private final Map<Wait.Reason, Set<GuestThread>> blocked = new EnumMap<>(Wait.Reason.class);
  private final TreeSet<Alarm> alarms = new TreeSet<>();
  private final Map<GuestThread, Alarm> alarmOf = new HashMap<>();
  private long alarmSerial;
  private int userAlarms;
  private int idleAlarms;

  private @Nullable GuestThread current;
  private int turnLeft;
  private long steps;
  private long skippedNanos;

  /** When the threads that are no daemons were last known not to be in a cycle of locks. */
  private long lastProgress;

  private boolean paused;
  private OptionalInt exitCode = OptionalInt.empty();

  Scheduler(long seed) {
    random = new SplittableRandom(seed);
    for (Wait.Reason reason : Wait.Reason.values()) {
      blocked.put(reason, new LinkedHashSet<>());
    }
  }

  /**
   * Runs at most {@code limit} steps, and returns whether a {@link #pause} cut that short.
   *
   * @throws DeadlockException if no thread can ever run again
   */
  public boolean run(long limit) {
    paused = false;
    for (long left = limit; left > 0 && !paused && exitCode.isEmpty(); ) {
      GuestThread thread = next();
      int done = thread.run((int) Math.min(turnLeft, left));
      steps += done;
      left -= done;
      turnLeft -= done;
    }
    return paused;
  }

  /** Returns the thread that runs the next step. */
  public GuestThread next() {
    GuestThread thread = current;
    if (thread != null && thread.waiting == null) {
      if (turnLeft > 0) {
        return thread;
      }
      ready.add(thread);
    }
    current = null;
    ringAlarms();
    Collections.swap(ready, random.nextInt(ready.size()), ready.size() - 1);
    thread = ready.remove(ready.size() - 1);
    current = thread;
    if (!thread.daemon) {
      lastProgress = nanoTime();
    }
    turnLeft = 1 + random.nextInt(MAX_TURN_STEPS);
    return thread;
  }

  /** Wakes the threads whose time has come, and lets time jump if no other could run. */
  private void ringAlarms() {
    if (ready.isEmpty()) {
      if (isStuck()) {
        throw new DeadlockException(Deadlocks.describe(threads));
      }
      skippedNanos += Math.max(0, alarms.first().time() - nanoTime());
    }
    while (!alarms.isEmpty() && alarms.first().time() <= nanoTime()) {
      wake(alarms.first().thread());
    }
  }

  /** Alarms of daemons may wake the other threads, but hardly those in a cycle of locks. */
  private boolean isStuck() {
    if (alarms.size() == idleAlarms) {
      return true;
    }
    if (userAlarms > 0 || alarms.first().time() - lastProgress <= GRACE_NANOS) {
      return false;
    }
    lastProgress = alarms.first().time();
    return threads.stream().anyMatch(thread -> !thread.daemon && Deadlocks.waitsOnCycle(thread));
  }

  void add(GuestThread thread) {
    threads.add(thread);
    ready.add(thread);
  }

  /** Ends the current thread. */
  void remove(GuestThread thread) {
    threads.remove(thread);
    thread.stop();
    current = null;
    wakeAll(Wait.Reason.OTHER_THREADS);
  }

  /**
   * Stops the current thread after its present instruction, until it is woken. For a thread that
   * waits already, this takes the place of what it waited for.
   */
  public void block(GuestThread thread, Wait wait) {
    endWait(thread);
    thread.waiting = wait;
    waitingFor(wait.reason()).add(thread);
    if (wait.isTimed() && wait.nanos() < NEVER - nanoTime()) {
      Alarm alarm =
          new Alarm(nanoTime() + wait.nanos(), alarmSerial++, thread, Deadlocks.isIdle(thread));
      alarms.add(alarm);
      count(alarm, 1);
      alarmOf.put(thread, alarm);
    }
    thread.stop();
  }

  /** Lets a thread run again, if it waits. */
  public void wake(GuestThread thread) {
    if (endWait(thread) && thread != current) {
      ready.add(thread);
    }
  }

  private boolean endWait(GuestThread thread) {
    Wait wait = thread.waiting;
    if (wait == null) {
      return false;
    }
    thread.waiting = null;
    waitingFor(wait.reason()).remove(thread);
    Alarm alarm = alarmOf.remove(thread);
    if (alarm != null) {
      alarms.remove(alarm);
      count(alarm, -1);
    }
    return true;
  }

  private void count(Alarm alarm, int change) {
    userAlarms += alarm.thread().daemon ? 0 : change;
    idleAlarms += alarm.idle() ? change : 0;
  }

  public void wakeAll(Wait.Reason reason) {
    if (!waitingFor(reason).isEmpty()) {
      List.copyOf(waitingFor(reason)).forEach(this::wake);
    }
  }

  private Set<GuestThread> waitingFor(Wait.Reason reason) {
    return blocked.getOrDefault(reason, Set.of());
  }

  /** Returns what a thread waits for, or null if it can run. */
  public @Nullable Wait waitOf(GuestThread thread) {
    return thread.waiting;
  }

  /** Ends the turn of the current thread. */
  public void yieldTurn() {
    stopCurrent();
    turnLeft = 0;
    skippedNanos += NANOS_PER_YIELD;
  }

  /** Makes {@link #run} return after the present instruction. */
  public void pause() {
    paused = true;
    stopCurrent();
  }

  /** Ends the guest. */
  public void halt(int status) {
    exitCode = OptionalInt.of(status);
    stopCurrent();
  }

  private void stopCurrent() {
    if (current != null) {
      current.stop();
    }
  }

  public OptionalInt exitCode() {
    return exitCode;
  }

  /** Returns the threads that have not ended, oldest first. */
  public Collection<GuestThread> threads() {
    return Collections.unmodifiableSet(threads);
  }

  /** Returns whether a thread besides {@code except} keeps the guest from ending. */
  public boolean hasUserThreadBesides(GuestThread except) {
    for (GuestThread thread : threads) {
      if (thread != except && !thread.daemon) {
        return true;
      }
    }
    return false;
  }

  /** Returns the steps run so far by all threads. */
  public long steps() {
    return steps + (current == null ? 0 : current.stepsSoFar());
  }

  /** Returns the guest's time since it started. */
  public long nanoTime() {
    return skippedNanos + NANOS_PER_STEP * steps();
  }
}
