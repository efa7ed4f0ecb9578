package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.ClassState;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.code.Code;
import io.jvmmemory.interpreter.code.Context;
import io.jvmmemory.interpreter.code.Fault;
import io.jvmmemory.interpreter.code.Instruction;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.thread.ClassInitialization;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.JvmThread;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A thread of the guest: the dispatch loop, on a model thread's stack. */
public final class GuestThread extends Context {
  /** The monitor of the synchronized method whose frame makes the stack this deep. */
  private record MethodMonitor(int depth, Monitor monitor) {}

  /** The methods that report what the program's {@code main} and {@code run} throw. */
  private static final Set<String> LAST_HANDLERS =
      Set.of(Machine.GUEST_PACKAGE + "Launcher.launch", Machine.GUEST_PACKAGE + "Threads.run");

  public final JvmThread model;
  public final Machine machine;
  final Call call;
  private final Methods methods;

  /** The frame for what the machine itself does on this thread. */
  private final JvmMethod taskStub;

  private final Deque<MethodMonitor> methodMonitors = new ArrayDeque<>();
  private Instruction next;
  private int granted;

  /** Its {@code java.lang.Thread}. */
  @Nullable GlobalHandle object;

  /** What it waits for, or null if it can run. */
  @Nullable Wait waiting;

  boolean daemon;

  /** Whether it belongs to the JDK, and wakes up now and then with nothing to do. */
  boolean idler;

  /** The permit of {@code LockSupport}. */
  public boolean permit;

  GuestThread(Machine machine, JvmThread model, Native body) {
    super(model);
    this.machine = machine;
    this.model = model;
    methods = machine.methods;
    call = new Call(this);
    taskStub = machine.bootClass("java.lang.Object").newNativeStub("runtime", "()V", true);
    next = enter(body);
  }

  /** Runs until {@code steps} bytecodes are done or the thread stops, and returns how many were. */
  int run(int steps) {
    granted = steps;
    budget = steps;
    Instruction current = next;
    while (budget > 0) {
      try {
        while (current.steps <= budget) {
          budget -= current.steps;
          current = current.execute(this);
        }
        if (budget > 0) {
          current = current.firstStep();
        }
      } catch (RuntimeException e) {
        current = recover(current, e);
      }
    }
    next = current;
    if (current.startPc != Instruction.NO_PC) {
      frame.setPc(current.startPc);
    }
    int done = granted;
    granted = 0;
    return done;
  }

  /** Ends the present {@link #run} after the instruction in progress. */
  void stop() {
    granted -= budget;
    budget = 0;
  }

  /** Returns the steps of the present {@link #run} so far. */
  int stepsSoFar() {
    return granted - budget;
  }

  /** Returns whether the next step is a bytecode, and not one of the machine's own. */
  public boolean isAtBytecode() {
    return next.startPc != Instruction.NO_PC;
  }

  /** Has this thread notice a change of breakpoints. */
  public void refresh() {
    next = next.refreshed();
  }

  /** Throws in the guest what a host exception stands for, or lets one through that is not its. */
  private Instruction recover(Instruction failed, RuntimeException failure) {
    boolean inBytecode = failed.pc != Instruction.NO_PC;
    if (inBytecode) {
      frame.setPc(failure instanceof Fault fault ? fault.pc : failed.pc);
    }
    if (failure instanceof UnsupportedFeatureException unsupported) {
      throw new UnsupportedFeatureException(unsupported.feature(), Backtraces.describe(this));
    }
    return raise(machine.throwables.translate(this, failure, inBytecode));
  }

  @Override
  protected Instruction raise(long exception) {
    machine.verification.checkThrown(raw.typeOf(exception));
    ThrowObserver observer = machine.throwObserver;
    if (observer != null) {
      observer.thrown(this, exception);
    }
    while (true) {
      boolean handled = stack.throwException(exception);
      exitAbandonedMonitors();
      if (observer != null && handled && isInLastHandler()) {
        observer.uncaught(this, exception);
      }
      Instruction handler = handled ? resume() : call.handle(exception);
      if (handler != null) {
        return handler;
      }
      if (stack.depth() == 1) {
        throw machine.throwables.escaped(this, exception);
      }
      stack.unwind();
    }
  }

  private boolean isInLastHandler() {
    JvmMethod method = frame.method();
    return LAST_HANDLERS.contains(method.owner().name() + "." + method.name());
  }

  @Override
  protected Instruction resume() {
    int pc = frame.pc();
    return pc == Frame.UNDEFINED_PC ? call.resume() : methods.codeOf(frame.method()).at(pc);
  }

  /** Pushes a native frame for {@code task}, and returns its first instruction. */
  Instruction enter(Native task) {
    if (stack.depth() == 0 || frame.pc() != Frame.UNDEFINED_PC) {
      stack.push(taskStub);
    } else {
      stack.push(taskStub, 0);
    }
    return new NativeStep(task);
  }

  /** Completes the current frame, which is native. */
  Instruction leaveNative() {
    stack.pop();
    exitAbandonedMonitors();
    if (stack.depth() > 0) {
      return resume();
    }
    machine.scheduler.remove(this);
    if (object != null) {
      object.close();
    }
    model.close();
    return new NativeStep(Native.NOTHING);
  }

  @Override
  public Code codeOf(JvmMethod method) {
    return methods.codeOf(method);
  }

  @Override
  public long mirror(JvmClass type) {
    return machine.mirrors.of(this, type);
  }

  @Override
  protected @Nullable Instruction detourToLoad(JvmClassLoader loader, String name) {
    Native task = machine.loaders.taskToLoad(loader, name);
    return task == null ? null : enter(task);
  }

  @Override
  protected @Nullable Instruction detourToInitialize(JvmClass type) {
    return mayUse(type) ? null : enter(new Initialization(type));
  }

  boolean mayUse(JvmClass type) {
    return type.state() == ClassState.INITIALIZED
        || (type.state() == ClassState.BEING_INITIALIZED
            && model.initialization().begin(type) == ClassInitialization.Step.PROCEED);
  }

  @Override
  protected Code linkCallSite(JvmClass caller, int index) {
    return machine.callSites.link(caller, index);
  }

  @Override
  protected boolean enterMonitor(long target) {
    return machine.monitors.enter(this, target) != null;
  }

  @Override
  protected void exitMonitor(long target) {
    machine.monitors.exit(machine.monitors.owned(this, target));
  }

  boolean enterMethodMonitor(long target) {
    Monitor monitor = machine.monitors.enter(this, target);
    if (monitor != null) {
      methodMonitors.push(new MethodMonitor(stack.depth(), monitor));
    }
    return monitor != null;
  }

  @Override
  protected void exitMethodMonitor() {
    machine.monitors.exit(Monitors.checkOwner(this, methodMonitors.element().monitor()));
    methodMonitors.pop();
  }

  /** Releases the monitors of synchronized methods whose frames are gone. */
  private void exitAbandonedMonitors() {
    while (!methodMonitors.isEmpty() && methodMonitors.element().depth() > stack.depth()) {
      Monitor monitor = methodMonitors.pop().monitor();
      if (monitor.owner == this) {
        machine.monitors.exit(monitor);
      }
    }
  }

  @Override
  protected String castFailure(JvmClass actual, JvmClass wanted) {
    return machine.mirrors.castFailure(actual, wanted);
  }

  @Override
  protected void breakpointReached() {
    machine.scheduler.pause();
  }
}
