package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.thread.RawAccess;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The variables that one handle refers to. Its coordinates are none, an object, or an array and an
 * index. Values are as {@link io.jvmmemory.interpreter.code.Kind} carries them.
 */
abstract class Variable {
  /** A class that a handle must keep from being unloaded, and that keeps the rest. */
  final JvmClass anchor;

  final Type type;
  final List<Type> coordinates;

  Variable(JvmClass anchor, Type type, List<Type> coordinates) {
    this.anchor = anchor;
    this.type = type;
    this.coordinates = coordinates;
  }

  /** Returns whether {@code other}, which has the same anchor, refers to the same variables. */
  abstract boolean isSameAs(Variable other);

  boolean supports(Mode mode) {
    return mode.suits(type);
  }

  /** Returns the class that must be initialized before an access, if any. */
  @Nullable JvmClass classToInitialize() {
    return null;
  }

  /** Has the guest throw unless an access with these coordinates and this operand may go on. */
  void check(RawAccess raw, Mode mode, long holder, int index, long operand) {}

  abstract long get(RawAccess raw, long holder, int index);

  abstract void set(RawAccess raw, long holder, int index, long value);

  static void checkIndex(int index, int length) {
    if (index < 0 || index >= length) {
      throw new GuestException(
          ArrayIndexOutOfBoundsException.class,
          "Index " + index + " out of bounds for length " + length);
    }
  }
}
