package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.interpreter.bootstrap.Types;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.lang.constant.ClassDesc;

/**
 * Boxing and widening, as reflection does them. A type is the first character of its descriptor,
 * and a value is as {@link Kind} carries it.
 */
final class Boxes {
  private Boxes() {}

  static boolean isPrimitive(char type) {
    return type != 'V' && Kind.of(type) != Kind.REFERENCE;
  }

  /** Returns the type of the value in a box, or {@code L} for null and any other object. */
  static char typeIn(RawAccess raw, long object) {
    String name = object == RawAccess.NULL ? "" : raw.typeOf(object).name();
    return name.startsWith("java.lang.")
        ? Types.unwrapped(Types.named(name)).descriptorString().charAt(0)
        : 'L';
  }

  /** Returns whether both types are primitive, and the same or as in JLS 5.1.2. */
  static boolean widens(char from, char to) {
    return isPrimitive(from) && isPrimitive(to) && Types.widens(symbolOf(from), symbolOf(to));
  }

  static long widen(long value, char from, char to) {
    return Kind.of(to).widened(Kind.of(from), value);
  }

  /** Returns whether an object or null can be assigned to a variable, after any unboxing. */
  static boolean fits(RawAccess raw, long object, char type, JvmClass declared) {
    return isPrimitive(type)
        ? widens(typeIn(raw, object), type)
        : object == RawAccess.NULL || raw.typeOf(object).isSubtypeOf(declared);
  }

  /** Returns the value that a variable gets from an object that {@link #fits}. */
  static long unbox(RawAccess raw, long object, char type) {
    return isPrimitive(type) ? Kind.of(type).unboxed(raw, object) : object;
  }

  /** Completes a native method with the top operand as an object, or with null for {@code V}. */
  static void returnBoxed(Call call, char type) {
    if (type == 'V') {
      call.pushReference(RawAccess.NULL);
    } else if (isPrimitive(type)) {
      ClassDesc box = Types.wrapper(symbolOf(type));
      String valueOf = "java.lang." + box.displayName() + ".valueOf";
      call.invoke(
          call.machine.method(valueOf, "(" + type + ")" + box.descriptorString()), Native.NOTHING);
    }
  }

  private static ClassDesc symbolOf(char primitive) {
    return ClassDesc.ofDescriptor(String.valueOf(primitive));
  }
}
