package io.jvmmemory.interpreter.jdk;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.GuestThread;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Machine;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.interpreter.vm.Scheduler;
import io.jvmmemory.interpreter.vm.Wait;
import io.jvmmemory.thread.RawAccess;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starting, ending, sleeping, parking and interrupting. */
final class ThreadNatives implements Library {
  private static final String THREAD = "java.lang.Thread.";
  private static final String THREADS = Machine.GUEST_PACKAGE + "Threads.";

  private final Environment environment;

  /** Lower ones are the main thread's, and reserved. */
  private long nextId = 3;

  ThreadNatives(Environment environment) {
    this.environment = environment;
  }

  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case THREAD + "currentThread", THREAD + "currentCarrierThread" ->
          call -> call.pushReference(call.machine.threadObjects.objectOf(call.thread));
      case THREAD + "start0" -> ThreadNatives::start;
      case THREAD + "isAlive" -> call -> call.push(threadAt(call, 0) != null);
      case THREAD + "getState", THREAD + "threadState" -> ThreadNatives::state;
      case THREAD + "holdsLock" ->
          call -> call.push(call.machine.monitors.holds(call.thread, call.objectAt(0)));
      case THREAD + "yield", THREAD + "onSpinWait" -> call -> call.machine.scheduler.yieldTurn();
      case THREAD + "sleep" ->
          method.isNative()
              ? call -> sleep(call, TimeUnit.MILLISECONDS.toNanos(call.longAt(0)))
              : null;
      case THREAD + "sleepNanos", THREAD + "sleepNanos0" ->
          method.isNative() ? call -> sleep(call, call.longAt(0)) : null;
      case THREAD + "interrupt0" -> ThreadNatives::interrupt;
      case THREAD + "setPriority0",
          THREAD + "setNativeName",
          THREAD + "clearInterruptEvent",
          THREAD + "ensureMaterializedForStackWalk",
          "java.lang.Thread$ThreadIdentifiers.<clinit>" ->
          Native.NOTHING;
      case "java.lang.Thread$ThreadIdentifiers.next" -> call -> call.pushLong(++nextId);
      // Scoped values do without their cache, and a thread's field always has its bindings.
      case THREAD + "scopedValueCache", THREAD + "findScopedValueBindings" ->
          Native.returningNull();
      case "java.lang.ScopedValue$Cache.put" -> Native.NOTHING;
      case "jdk.internal.misc.Unsafe.park" -> ThreadNatives::park;
      case "jdk.internal.misc.Unsafe.unpark" -> ThreadNatives::unpark;
      case THREADS + "exit" -> ThreadNatives::exit;
      case THREADS + "markTerminated" -> call -> call.machine.threadObjects.terminated(call.thread);
      case THREADS + "handlerFailed" -> this::handlerFailed;
      default -> null;
    };
  }

  static @Nullable GuestThread threadAt(Call call, int slot) {
    long object = call.nullableAt(slot);
    return object == RawAccess.NULL ? null : call.machine.threadObjects.threadOf(call.raw, object);
  }

  private static void start(Call call) {
    Machine machine = call.machine;
    JvmMethod life = machine.method(THREADS + "run", "()V");
    String name =
        call.raw.readString(
            call.raw.getReference(call.objectAt(0), machine.field(THREAD + "name")));
    GuestThread thread = machine.startThread(name, first -> first.invoke(life, Native.NOTHING));
    machine.threadObjects.attach(thread, call.objectAt(0));
    machine.threadObjects.started(thread);
  }

  private static void exit(Call call) {
    call.pushReference(call.machine.threadObjects.objectOf(call.thread));
    call.invoke(call.machine.method(THREAD + "exit", "()V"), Native.NOTHING, Native.NOTHING);
  }

  private void handlerFailed(Call call) {
    PrintStream err = new PrintStream(environment.err(), true, UTF_8);
    err.println();
    err.println(
        "Exception: "
            + call.raw.typeOf(call.objectAt(0))
            + " thrown from the UncaughtExceptionHandler in thread \""
            + call.machine.threadObjects.nameOf(call.thread)
            + "\"");
  }

  private static void state(Call call) {
    String state = call.machine.threadObjects.stateOf(call.raw, call.objectAt(0));
    JvmField constant = call.machine.field("java.lang.Thread$State." + state);
    call.initialize(
        constant.owner(),
        ready ->
            ready.pushReference(
                ready.raw.getReference(ready.raw.mirror(constant.owner()), constant)));
  }

  private static void sleep(Call call, long nanos) {
    if (nanos < 0) {
      throw new GuestException(IllegalArgumentException.class, "timeout value is negative");
    }
    Native check = any -> any.machine.threadObjects.checkInterrupt(any.thread, "sleep interrupted");
    check.run(call);
    call.machine.scheduler.block(call.thread, new Wait(Wait.Reason.SLEEP, null, nanos));
    call.proceed(check);
  }

  private static void interrupt(Call call) {
    GuestThread thread = threadAt(call, 0);
    Wait wait = thread == null ? null : call.machine.scheduler.waitOf(thread);
    if (thread != null && wait != null && wait.reason().isInterruptible()) {
      call.machine.scheduler.wake(thread);
    }
  }

  private static void park(Call call) {
    GuestThread thread = call.thread;
    boolean absolute = call.booleanAt(1);
    long time = call.longAt(2);
    long nanos =
        absolute
            ? TimeUnit.MILLISECONDS.toNanos(time - SystemNatives.currentTimeMillis(call))
            : time;
    boolean untimed = !absolute && time == 0;
    if (!thread.permit
        && !call.machine.threadObjects.isInterrupted(thread)
        && (untimed || nanos > 0)) {
      call.machine.scheduler.block(
          thread, new Wait(Wait.Reason.PERMIT, null, untimed ? Wait.FOREVER : nanos));
    }
    call.proceed(woken -> thread.permit = false);
  }

  private static void unpark(Call call) {
    GuestThread thread = threadAt(call, 1);
    if (thread != null) {
      Scheduler scheduler = call.machine.scheduler;
      thread.permit = true;
      Wait wait = scheduler.waitOf(thread);
      if (wait != null && wait.reason() == Wait.Reason.PERMIT) {
        scheduler.wake(thread);
      }
    }
  }
}
