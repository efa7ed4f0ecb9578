package io.jvmmemory.lab.dump;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.thread.RawAccess;

/** Reads and writes a value of any type as a long: a primitive's bits, or a raw reference. */
final class Bits {
  private Bits() {}

  static long get(RawAccess raw, long object, JvmField field) {
    return switch (field.type()) {
      case REFERENCE -> raw.getReference(object, field);
      case LONG -> raw.getLong(object, field);
      case DOUBLE -> Double.doubleToRawLongBits(raw.getDouble(object, field));
      case FLOAT -> Float.floatToRawIntBits(raw.getFloat(object, field));
      default -> raw.getInt(object, field);
    };
  }

  static long get(RawAccess raw, long array, ValueType element, int index) {
    return switch (element) {
      case REFERENCE -> raw.getReference(array, index);
      case LONG -> raw.getLong(array, index);
      case DOUBLE -> Double.doubleToRawLongBits(raw.getDouble(array, index));
      case FLOAT -> Float.floatToRawIntBits(raw.getFloat(array, index));
      default -> raw.getInt(array, index);
    };
  }

  static void set(RawAccess raw, long object, JvmField field, long bits) {
    switch (field.type()) {
      case REFERENCE -> raw.setReference(object, field, bits);
      case LONG -> raw.setLong(object, field, bits);
      case DOUBLE -> raw.setDouble(object, field, Double.longBitsToDouble(bits));
      case FLOAT -> raw.setFloat(object, field, Float.intBitsToFloat((int) bits));
      default -> raw.setInt(object, field, narrow(field.type(), bits));
    }
  }

  static void set(RawAccess raw, long array, ValueType element, int index, long bits) {
    switch (element) {
      case REFERENCE -> raw.setReference(array, index, bits);
      case LONG -> raw.setLong(array, index, bits);
      case DOUBLE -> raw.setDouble(array, index, Double.longBitsToDouble(bits));
      case FLOAT -> raw.setFloat(array, index, Float.intBitsToFloat((int) bits));
      default -> raw.setInt(array, index, narrow(element, bits));
    }
  }

  private static int narrow(ValueType type, long bits) {
    return switch (type) {
      case BOOLEAN -> bits == 0 ? 0 : 1;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      default -> (int) bits;
    };
  }
}
