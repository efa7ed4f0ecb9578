package io.jvmmemory.classes;

import java.util.List;
import java.util.OptionalInt;

/**
 * A method of a class.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface JvmMethod {
  /** Returns the class that declares this method. */
  JvmClass owner();

  /** Returns the name. */
  String name();

  /** Returns the descriptor, such as {@code (IJ)V}. */
  String descriptor();

  /** Returns the access flags. */
  int modifiers();

  /** Returns whether the method has no receiver. */
  boolean isStatic();

  /** Returns the slots that the arguments take, the receiver included. */
  int argumentSlots();

  /** Returns the number of local variable slots in a frame, the arguments included. */
  int maxLocals();

  /** Returns the most slots that a frame's operand stack may hold. */
  int maxStack();

  /** Returns whether the method is native. Its only locals are its arguments. */
  boolean isNative();

  /** Returns whether the method is abstract. */
  boolean isAbstract();

  /** Returns the exception table, in the order in which a throw searches it. */
  List<ExceptionHandler> exceptionHandlers();

  /**
   * Returns whether this is one of the methods, such as {@code invokeExact}, that take any
   * descriptor (JVMS 2.9.3).
   */
  boolean isSignaturePolymorphic();

  /** Returns a copy of the bytecode, which is empty unless a class file gave some. */
  byte[] bytecode();

  /** Returns the line number table. */
  List<LineNumber> lineNumbers();

  /** Returns the source line of the instruction at {@code pc}, if it was recorded. */
  OptionalInt lineAt(int pc);

  /** Returns the instruction at {@code pc} as a stack trace names it. */
  default StackTraceElement placeOf(int pc) {
    String file = owner().classFile().flatMap(ClassFile::sourceFile).orElse(null);
    int line = isNative() ? -2 : lineAt(pc).orElse(-1);
    return new StackTraceElement(owner().name(), name(), file, line);
  }

  /** Returns the local variable table. */
  List<LocalVariable> localVariables();
}
