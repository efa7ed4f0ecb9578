package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.interpreter.code.Kind;
import io.jvmmemory.interpreter.vm.Call;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.thread.RawAccess;
import java.util.List;

/**
 * Boxing and widening, as reflection does them. A type is the first character of its descriptor,
 * and a value is as {@link Kind} carries it.
 */
final class Boxes {
  private static final String PRIMITIVES = "ZCBSIJFD";
  private static final String WIDER_AND_WIDER = "BSIJFD";
  private static final List<String> CLASSES =
      List.of(
          "java.lang.Boolean",
          "java.lang.Character",
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double");

  private Boxes() {}

  static boolean isPrimitive(char type) {
    return PRIMITIVES.indexOf(type) >= 0;
  }

  /** Returns the type of the value in a box, or {@code L} for null and any other object. */
  static char typeIn(RawAccess raw, long object) {
    int index = object == RawAccess.NULL ? -1 : CLASSES.indexOf(raw.typeOf(object).name());
    return index < 0 ? 'L' : PRIMITIVES.charAt(index);
  }

  /** Returns whether both types are primitive, and the same or as in JLS 5.1.2. */
  static boolean widens(char from, char to) {
    if (from == to) {
      return isPrimitive(from);
    }
    int rank = WIDER_AND_WIDER.indexOf(from == 'C' ? 'S' : from);
    return rank >= 0 && WIDER_AND_WIDER.indexOf(to) > rank;
  }

  static long widen(long value, char from, char to) {
    if (from == to) {
      return value;
    }
    return switch (to) {
      case 'F' -> Float.floatToRawIntBits((float) value);
      case 'D' ->
          Double.doubleToRawLongBits(
              from == 'F' ? (double) Float.intBitsToFloat((int) value) : (double) value);
      default -> value;
    };
  }

  /** Returns whether an object or null can be assigned to a variable, after any unboxing. */
  static boolean fits(RawAccess raw, long object, char type, JvmClass declared) {
    return isPrimitive(type)
        ? widens(typeIn(raw, object), type)
        : object == RawAccess.NULL || raw.typeOf(object).isSubtypeOf(declared);
  }

  /** Returns the value that a variable gets from an object that {@link #fits}. */
  static long unbox(RawAccess raw, long object, char type) {
    if (!isPrimitive(type)) {
      return object;
    }
    JvmField value = raw.typeOf(object).field("value");
    return widen(Kind.of(value.type()).get(raw, object, value), value.type().descriptor(), type);
  }

  /** Completes a native method with the top operand as an object, or with null for {@code V}. */
  static void returnBoxed(Call call, char type) {
    if (type == 'V') {
      call.pushReference(RawAccess.NULL);
    } else if (isPrimitive(type)) {
      String box = CLASSES.get(PRIMITIVES.indexOf(type));
      String descriptor = "(" + type + ")L" + box.replace('.', '/') + ";";
      call.invoke(call.machine.method(box + ".valueOf", descriptor), Native.NOTHING);
    }
  }
}
