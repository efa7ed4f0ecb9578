package io.jvmmemory.classes;

import java.util.Optional;

/**
 * A field of a class. A static field is read and written on its class's mirror.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface JvmField {
  /** Returns the class that declares this field. */
  JvmClass owner();

  /** Returns the name. */
  String name();

  /** Returns the descriptor, such as {@code I} or {@code Ljava/lang/String;}. */
  String descriptor();

  /** Returns the access flags. */
  int modifiers();

  /** Returns whether the field lives in its class's mirror, not in each instance. */
  boolean isStatic();

  /** Returns what the field holds. */
  ValueType type();

  /** Returns the distance in bytes from the start of the instance or mirror. */
  int offset();

  /** Returns the number or string that a static field gets when its class is initialized. */
  Optional<Constant> constantValue();
}
