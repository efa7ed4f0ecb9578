package io.jvmmemory.interpreter;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.diagnostics.ThreadDump;
import io.jvmmemory.interpreter.vm.Backtraces;
import io.jvmmemory.interpreter.vm.GuestThread;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Scheduler;
import io.jvmmemory.interpreter.vm.ThreadObjects;
import io.jvmmemory.interpreter.vm.ThrowObserver;
import io.jvmmemory.thread.JvmThread;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program, on the host thread that started it. Between calls every frame is as the
 * JVMS describes it, and can be looked at through {@link #jvm}.
 *
 * <p>A method that runs the guest throws {@link io.jvmmemory.interpreter.error.DeadlockException}
 * or {@link io.jvmmemory.interpreter.error.UnsupportedFeatureException} if that cannot go on. The
 * runtime can then still be inspected. Such a method throws {@link IllegalStateException} after any
 * failure, after {@link #close}, and from within a native method or a listener.
 */
public final class Execution implements AutoCloseable {
  /** Why the guest is not running. */
  public enum Stop {
    /** It has run the steps that it was given. */
    STEP_LIMIT,
    /** A thread is about to run a line with a breakpoint. */
    BREAKPOINT,
    /** It has ended, and has an {@link Execution#exitCode}. */
    EXITED
  }

  /**
   * A thread of the guest.
   *
   * @param model has its stack
   * @param name what {@link Thread#getName} returns
   * @param state what {@link Thread#getState} returns
   */
  public record ThreadStatus(JvmThread model, String name, Thread.State state) {}

  private final Machine machine;
  private final Scheduler scheduler;
  private final Breakpoints breakpoints;
  private final long startUpSteps;
  private @Nullable Throwable failure;
  private boolean running;
  private boolean closed;

  Execution(Machine machine) {
    this.machine = machine;
    scheduler = machine.scheduler;
    breakpoints = new Breakpoints(machine);
    startUpSteps = scheduler.steps();
  }

  /** Returns the runtime that holds the guest's data. */
  public Jvm jvm() {
    return machine.jvm;
  }

  /** Runs the guest to its end, past any breakpoints, and returns its exit code. */
  public int finish() {
    while (exitCode().isEmpty()) {
      resume();
    }
    return exitCode().orElseThrow();
  }

  /** Runs the guest to its end or to a breakpoint. */
  public Stop resume() {
    return resume(Long.MAX_VALUE);
  }

  /**
   * Runs the guest to its end, to a breakpoint, or for {@code maxSteps}. A step is one bytecode of
   * any thread, or one stretch of a native method.
   */
  public Stop resume(long maxSteps) {
    if (maxSteps < 0) {
      throw new IllegalArgumentException("The number of steps cannot be negative: " + maxSteps);
    }
    checkMayRun();
    running = true;
    try {
      boolean paused = scheduler.run(maxSteps);
      return exitCode().isPresent() ? Stop.EXITED : paused ? Stop.BREAKPOINT : Stop.STEP_LIMIT;
    } catch (RuntimeException | Error e) {
      failure = e;
      throw e;
    } finally {
      running = false;
    }
  }

  private void checkMayRun() {
    if (closed) {
      throw new IllegalStateException("The execution is closed");
    }
    if (failure != null) {
      throw new IllegalStateException("The guest cannot go on after its failure", failure);
    }
    if (running) {
      throw new IllegalStateException(
          "The guest is running already: a native method calls it with NativeCall.callBack");
    }
  }

  /** Runs one bytecode, and then any native code up to the next bytecode. */
  public Stop step() {
    Stop stop = resume(1);
    while (stop == Stop.STEP_LIMIT && !scheduler.next().isAtBytecode()) {
      stop = resume(1);
    }
    return stop;
  }

  /**
   * Has threads stop before they run a line of a source file, such as {@code Main.java}. The file's
   * classes need not be loaded yet. A line without code never stops one.
   *
   * @throws IllegalArgumentException if the file's name has a directory, or the line is below 1
   */
  public void addBreakpoint(String sourceFile, int line) {
    if (sourceFile.contains("/") || sourceFile.contains("\\") || line < 1) {
      throw new IllegalArgumentException(
          "A breakpoint needs a file's name without its directory, and a line from 1, not "
              + sourceFile
              + ":"
              + line);
    }
    breakpoints.set(sourceFile, line, true);
  }

  /** Removes a breakpoint, if it is there. */
  public void removeBreakpoint(String sourceFile, int line) {
    breakpoints.set(sourceFile, line, false);
  }

  /**
   * Sets or removes a breakpoint at every bytecode of the {@linkplain Program#owns program's own
   * classes}. {@link #resume} then steps through those, and over the JDK at full speed. A bytecode
   * that has to load or initialize a class may stop its thread both before and after that.
   */
  public void breakThroughoutProgram(boolean on) {
    breakpoints.setThroughoutProgram(on);
  }

  /** Tells {@code listener} of exceptions from now on, in place of any earlier one. */
  public void setExceptionListener(ExceptionListener listener) {
    requireNonNull(listener, "listener is null");
    machine.throwObserver =
        new ThrowObserver() {
          @Override
          public void thrown(GuestThread thread, long exception) {
            listener.thrown(statusOf(thread), jvm().heap().inspect(thread.model, exception));
          }

          @Override
          public void uncaught(GuestThread thread, long exception) {
            listener.uncaught(statusOf(thread), jvm().heap().inspect(thread.model, exception));
          }
        };
  }

  /** Returns the threads that have not ended, oldest first. */
  public List<ThreadStatus> threads() {
    return scheduler.threads().stream().map(this::statusOf).toList();
  }

  private ThreadStatus statusOf(GuestThread thread) {
    return new ThreadStatus(
        thread.model, machine.threadObjects.nameOf(thread), ThreadObjects.stateOf(thread));
  }

  /**
   * Returns the thread that runs next. Its current frame has the method and the PC.
   *
   * @throws IllegalStateException if the guest has ended
   */
  public JvmThread thread() {
    return next().model;
  }

  /**
   * Returns the name and the stack of the thread that runs next, as a thread dump has them.
   *
   * @throws IllegalStateException if the guest has ended
   */
  public String stackTrace() {
    return Backtraces.describe(next());
  }

  /**
   * Returns the guest's threads. Unlike {@link Jvm#threadDump}, this knows which of them wait, and
   * leaves out the interpreter's own frames.
   */
  public ThreadDump threadDump() {
    return new ThreadDump(
        Instant.now(), scheduler.threads().stream().map(Backtraces::dump).toList());
  }

  private GuestThread next() {
    if (exitCode().isPresent()) {
      throw new IllegalStateException("The guest has ended");
    }
    return scheduler.next();
  }

  /** Returns the steps run since the start. */
  public long steps() {
    return scheduler.steps() - startUpSteps;
  }

  /** Returns the status that {@code java} would exit with, once the guest has ended. */
  public OptionalInt exitCode() {
    return scheduler.exitCode();
  }

  /** Closes the runtime. */
  @Override
  public void close() {
    closed = true;
    machine.jvm.close();
  }
}
