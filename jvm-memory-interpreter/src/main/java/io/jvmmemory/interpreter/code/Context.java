package io.jvmmemory.interpreter.code;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.ThreadStack;
import org.jspecify.annotations.Nullable;

/**
 * The thread that instructions run on, and what they ask of the virtual machine.
 *
 * <p>A method that has to run guest code first pushes a frame for it and returns its first
 * instruction: a <em>detour</em>. When that frame returns, the caller's bytecode runs again.
 */
public abstract class Context {
  public final ThreadStack stack;
  public final Frame frame;
  public final RawAccess raw;

  /** How many more bytecodes may run. */
  protected int budget;

  protected Context(JvmThread thread) {
    stack = thread.stack();
    frame = stack.top();
    raw = thread.raw();
  }

  /** Returns the code that runs when {@code method} is invoked. */
  public abstract Code codeOf(JvmMethod method);

  /** Returns where the current frame goes on, now that its callee has returned. */
  protected abstract Instruction resume();

  /** Throws an object, and returns where it is handled. */
  protected abstract Instruction raise(long exception);

  /** Returns the {@code Class} object of {@code type}, ready for the guest. This is a safepoint. */
  public abstract long mirror(JvmClass type);

  /** Returns a detour that loads a class, or null if the method area can do so by itself. */
  protected abstract @Nullable Instruction detourToLoad(JvmClassLoader loader, String name);

  /** Returns a detour that initializes {@code type}, or null if this thread may use it. */
  protected abstract @Nullable Instruction detourToInitialize(JvmClass type);

  /**
   * Returns the code for an {@code invokedynamic}, or for a call of a signature polymorphic method,
   * whose entry in the constant pool of {@code caller} is {@code index}.
   */
  protected abstract Code linkCallSite(JvmClass caller, int index);

  /** Takes an object's monitor, or blocks this thread and returns false. */
  protected abstract boolean enterMonitor(long object);

  protected abstract void exitMonitor(long object);

  /** Releases the monitor of the current frame's synchronized method. */
  protected abstract void exitMethodMonitor();

  /** Returns the message of a failed cast. */
  protected abstract String castFailure(JvmClass actual, JvmClass wanted);

  protected abstract void breakpointReached();

  /** Gives back the step of an instruction that has only found its replacement. */
  final void refund() {
    budget++;
  }
}
