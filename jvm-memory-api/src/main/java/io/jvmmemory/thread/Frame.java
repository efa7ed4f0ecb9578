package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.classes.RuntimeConstantPool;
import org.jspecify.annotations.Nullable;

/**
 * One invocation of a method: local variables, an operand stack and a PC (JVMS 2.6). A long or
 * double takes two slots. Every slot knows its kind, and reading it as another throws {@link
 * io.jvmmemory.error.TypeMismatchException}. Reference slots are roots.
 *
 * <p>Only the current frame's operand stack may change. A popped frame throws {@link
 * io.jvmmemory.error.InactiveFrameException}. Handles that a frame returns belong to its thread's
 * innermost open scope.
 */
public interface Frame {
  /** The PC of a native method's frame (JVMS 2.5.1). */
  int UNDEFINED_PC = -1;

  /** Returns the method being executed. */
  JvmMethod method();

  /** Returns the run-time constant pool of the method's class, for dynamic linking (JVMS 2.6.3). */
  default RuntimeConstantPool constantPool() {
    return method().owner().constantPool();
  }

  /** Returns the index of the instruction being executed; in a caller, that is its invoke. */
  int pc();

  /** Sets the PC, which a native method does not have. */
  void setPc(int pc);

  /** Returns the PC at which the caller resumes, or -1 in the bottom frame. */
  int returnAddress();

  /**
   * Returns the scope of this native frame's local references, as in JNI. It opens with the frame,
   * and closes when that completes.
   *
   * @throws IllegalStateException if the method is not native
   */
  HandleScope localReferences();

  /** Returns what a local variable holds. */
  SlotKind localKind(int index);

  /** Reads an int from a local variable. */
  int getInt(int index);

  /** Writes an int to a local variable. */
  void setInt(int index, int value);

  /** Reads a long from a local variable. */
  long getLong(int index);

  /** Writes a long to a local variable. */
  void setLong(int index, long value);

  /** Reads a float from a local variable. */
  float getFloat(int index);

  /** Writes a float to a local variable. */
  void setFloat(int index, float value);

  /** Reads a double from a local variable. */
  double getDouble(int index);

  /** Writes a double to a local variable. */
  void setDouble(int index, double value);

  /** Reads a raw reference from a local variable. */
  long getReference(int index);

  /** Writes a raw reference to a local variable. */
  void setReference(int index, long value);

  /** Reads a reference from a local variable through a handle. */
  @Nullable Handle getHandle(int index);

  /** Writes a reference to a local variable through a handle. */
  void setHandle(int index, @Nullable Handle value);

  /** Pushes an int. */
  void pushInt(int value);

  /** Pops an int. */
  int popInt();

  /** Pushes a long. */
  void pushLong(long value);

  /** Pops a long. */
  long popLong();

  /** Pushes a float. */
  void pushFloat(float value);

  /** Pops a float. */
  float popFloat();

  /** Pushes a double. */
  void pushDouble(double value);

  /** Pops a double. */
  double popDouble();

  /** Pushes a raw reference. */
  void pushReference(long value);

  /** Pops a raw reference. */
  long popReference();

  /** Pushes a reference through a handle. */
  void pushHandle(@Nullable Handle value);

  /** Pops a reference through a handle. */
  @Nullable Handle popHandle();

  /** Pushes a PC, as {@code jsr} does. */
  void pushReturnAddress(int pc);

  /** Reads a PC from a local variable, as {@code ret} does. */
  int getReturnAddress(int index);

  /** Pops a value of any kind into a local variable, as the store instructions do. */
  void popToLocal(int index);

  /** Returns the number of slots on the operand stack. */
  int operandCount();

  /** Returns what an operand slot holds; {@code depth} 0 is the top. */
  SlotKind operandKind(int depth);

  /** Returns the int that has {@code depth} operand slots above it, without popping it. */
  int peekInt(int depth);

  /** Returns the long that has {@code depth} operand slots above it, without popping it. */
  long peekLong(int depth);

  /** Returns the float that has {@code depth} operand slots above it, without popping it. */
  float peekFloat(int depth);

  /** Returns the double that has {@code depth} operand slots above it, without popping it. */
  double peekDouble(int depth);

  /**
   * Returns the raw reference that has {@code depth} operand slots above it, without popping it.
   */
  long peekReference(int depth);

  /** Drops the top {@code slots} operand slots, as {@code pop} and {@code pop2} do. */
  void drop(int slots);

  /**
   * Copies the top {@code slots} operand slots to beneath the {@code under} slots below them:
   * {@code dup} is (1, 0) and {@code dup2_x1} is (2, 1).
   */
  void duplicate(int slots, int under);

  /** Exchanges the top two operand slots. */
  void swap();
}
