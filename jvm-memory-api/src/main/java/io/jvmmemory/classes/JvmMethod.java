package io.jvmmemory.classes;

/** A method of a class. */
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
}
