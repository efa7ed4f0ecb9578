package io.jvmmemory.interpreter.vm;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.code.Code;
import io.jvmmemory.interpreter.code.Instruction;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.interpreter.natives.NativeCall;
import io.jvmmemory.interpreter.natives.NativeMethod;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One thread's current native method: its arguments, its result, and its calls into the guest.
 *
 * <p>A method here that takes a continuation must be the last thing that a body does. Raw
 * references do not last into a continuation, nor past any allocation or class loading: keep them
 * on the operand stack, or with {@link #keep}.
 */
public final class Call implements NativeCall {
  /** What the native frame that makes the stack this deep does when its callee completes. */
  private record Continuation(int depth, Native then, @Nullable Native onThrow) {}

  public final GuestThread thread;
  public final Machine machine;
  public final Frame frame;
  public final RawAccess raw;

  private final Deque<Continuation> continuations = new ArrayDeque<>();

  /** Where the body that is running has sent control, if not back to its caller. */
  private @Nullable Instruction transfer;

  Call(GuestThread thread) {
    this.thread = thread;
    machine = thread.machine;
    frame = thread.frame;
    raw = thread.raw;
  }

  Instruction run(Native body) {
    transfer = null;
    body.run(this);
    Instruction next = transfer;
    return next != null ? next : thread.leaveNative();
  }

  /** Returns how the current frame goes on after its callee has returned. */
  Instruction resume() {
    return new NativeStep(continuations.pop().then());
  }

  /** Returns how the current frame handles an exception, or null if it does not. */
  @Nullable Instruction handle(long exception) {
    boolean fromCallee =
        !continuations.isEmpty() && continuations.element().depth() == thread.stack.depth();
    Native handler = fromCallee ? continuations.pop().onThrow() : null;
    if (handler == null) {
      return null;
    }
    frame.drop(frame.operandCount());
    frame.pushReference(exception);
    return new NativeStep(handler);
  }

  // Arguments, by their slot. A receiver has slot 0, and a long or double takes two.

  public int intAt(int slot) {
    return frame.getInt(slot);
  }

  public boolean booleanAt(int slot) {
    return frame.getInt(slot) != 0;
  }

  public long longAt(int slot) {
    return frame.getLong(slot);
  }

  public long nullableAt(int slot) {
    return frame.getReference(slot);
  }

  /** Returns a reference argument, or has the guest throw if it is null. */
  public long objectAt(int slot) {
    long object = frame.getReference(slot);
    if (object == RawAccess.NULL) {
      throw new GuestException(NullPointerException.class, null);
    }
    return object;
  }

  public String stringAt(int slot) {
    return raw.readString(objectAt(slot));
  }

  public JvmClass classAt(int slot) {
    return raw.mirroredClass(objectAt(slot));
  }

  // Results, and the arguments of calls.

  public void push(int value) {
    frame.pushInt(value);
  }

  public void push(boolean value) {
    frame.pushInt(value ? 1 : 0);
  }

  public void pushLong(long value) {
    frame.pushLong(value);
  }

  public void pushReference(long value) {
    frame.pushReference(value);
  }

  public void pushString(@Nullable String text) {
    frame.pushReference(text == null ? RawAccess.NULL : raw.newString(text));
  }

  public void pushClass(@Nullable JvmClass type) {
    frame.pushReference(type == null ? RawAccess.NULL : thread.mirror(type));
  }

  /** Returns a handle that lasts as long as this native frame. */
  public Handle keep(long object) {
    return frame.localReferences().wrap(object);
  }

  /**
   * Runs exactly {@code method} on the top operands, after initializing its class if it is static.
   */
  public void invoke(JvmMethod method, Native then) {
    invoke(method, then, null);
  }

  /** As {@link #invoke}, but {@code onThrow} gets an exception, as the only operand. */
  public void invoke(JvmMethod method, Native then, @Nullable Native onThrow) {
    if (method.isStatic() && !thread.mayUse(method.owner())) {
      initialize(method.owner(), call -> invoke(method, then, onThrow), onThrow);
      return;
    }
    expect(then, onThrow);
    Code callee = thread.codeOf(method);
    thread.stack.push(callee.method, 0);
    transfer = callee.entry();
  }

  /** Runs the method that the receiver among the top operands selects. */
  public void invokeVirtual(JvmMethod method, Native then, @Nullable Native onThrow) {
    long receiver = frame.peekReference(method.argumentSlots() - 1);
    invoke(raw.typeOf(receiver).selectVirtual(method), then, onThrow);
  }

  /** Goes on once this thread may use {@code type}. */
  public void initialize(JvmClass type, Native then) {
    initialize(type, then, null);
  }

  void initialize(JvmClass type, Native then, @Nullable Native onThrow) {
    perform(thread.mayUse(type) ? null : new Initialization(type), then, onThrow);
  }

  /** Goes on once {@code loader} can give a class of this name without the guest's help. */
  public void load(JvmClassLoader loader, String name, Native then) {
    perform(machine.loaders.taskToLoad(loader, name), then, null);
  }

  private void perform(@Nullable Native task, Native then, @Nullable Native onThrow) {
    if (task == null) {
      proceed(then);
    } else {
      expect(then, onThrow);
      transfer = thread.enter(task);
    }
  }

  /** Goes on as the next step, which is after the thread is woken if it has just blocked. */
  public void proceed(Native then) {
    transfer = new NativeStep(then);
  }

  /** Completes this native method by throwing an object. */
  public void raise(long exception) {
    transfer = thread.raise(exception);
  }

  private void expect(Native then, @Nullable Native onThrow) {
    if (transfer != null) {
      throw new IllegalStateException(
          "A native method can make its next call only in the continuation of the last");
    }
    continuations.push(new Continuation(thread.stack.depth(), then, onThrow));
  }

  @Override
  public Jvm jvm() {
    return machine.jvm;
  }

  @Override
  public Frame frame() {
    return frame;
  }

  @Override
  public RawAccess raw() {
    return raw;
  }

  @Override
  public void callBack(JvmMethod method, NativeMethod then) {
    invoke(method, requireNonNull(then)::invoke);
  }
}
