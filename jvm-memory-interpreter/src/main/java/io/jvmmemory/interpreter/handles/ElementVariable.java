package io.jvmmemory.interpreter.handles;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.error.GuestException;
import io.jvmmemory.thread.RawAccess;
import java.util.List;

/** The elements of the arrays of a class. */
final class ElementVariable extends Variable {
  ElementVariable(JvmClass arrayClass, Type index, Type element) {
    super(arrayClass, element, List.of(new Type(arrayClass), index));
  }

  @Override
  boolean isSameAs(Variable other) {
    return other instanceof ElementVariable;
  }

  @Override
  void check(RawAccess raw, Mode mode, long array, int index, long operand) {
    checkIndex(index, raw.length(array));
    if (!type.isPrimitive()
        && operand != RawAccess.NULL
        && !raw.typeOf(operand).isSubtypeOf(raw.typeOf(array).componentClass().orElseThrow())) {
      throw new GuestException(ArrayStoreException.class, null);
    }
  }

  @Override
  long get(RawAccess raw, long array, int index) {
    return type.kind.get(raw, array, index);
  }

  @Override
  void set(RawAccess raw, long array, int index, long value) {
    type.kind.set(raw, array, index, value);
  }
}
