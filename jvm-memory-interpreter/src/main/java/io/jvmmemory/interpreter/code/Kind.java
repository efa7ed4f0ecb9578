package io.jvmmemory.interpreter.code;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;

/**
 * The computational types (JVMS 2.11.1), in the order of their opcodes, and how each is moved as a
 * long: an int with its sign, a float or double as its bits, a reference raw.
 *
 * <p>The methods test for the common kinds first and keep the rest apart, to stay small enough to
 * inline.
 */
public enum Kind {
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  REFERENCE;

  private static final Kind[] BY_OPCODE = values();

  /** Returns the kind of the opcode that is {@code offset} after the one for ints. */
  static Kind at(int offset) {
    return BY_OPCODE[offset];
  }

  /** Returns the kind of a descriptor that starts with {@code first}. */
  public static Kind of(char first) {
    return switch (first) {
      case 'J' -> LONG;
      case 'F' -> FLOAT;
      case 'D' -> DOUBLE;
      case 'L', '[' -> REFERENCE;
      default -> INT;
    };
  }

  public static Kind of(ValueType type) {
    return of(type.descriptor());
  }

  public int slots() {
    return this == LONG || this == DOUBLE ? 2 : 1;
  }

  /** Returns a value of a narrower kind, or of this one, as this kind (JLS 5.1.2). */
  public long widened(Kind from, long value) {
    if (from == this) {
      return value;
    }
    return switch (this) {
      case FLOAT -> floatToRawIntBits((float) value);
      case DOUBLE ->
          doubleToRawLongBits(
              from == FLOAT ? (double) intBitsToFloat((int) value) : (double) value);
      default -> value;
    };
  }

  /** Returns the value in a box whose type is this kind, or widens to it. */
  public long unboxed(RawAccess raw, long box) {
    JvmField field = raw.typeOf(box).field("value");
    Kind held = of(field.type());
    return widened(held, held.get(raw, box, field));
  }

  public long load(Frame frame, int local) {
    return this == REFERENCE
        ? frame.getReference(local)
        : this == INT ? frame.getInt(local) : loadRare(frame, local);
  }

  private long loadRare(Frame frame, int local) {
    return this == LONG
        ? frame.getLong(local)
        : this == DOUBLE
            ? doubleToRawLongBits(frame.getDouble(local))
            : floatToRawIntBits(frame.getFloat(local));
  }

  public void store(Frame frame, int local, long value) {
    if (this == REFERENCE) {
      frame.setReference(local, value);
    } else if (this == INT) {
      frame.setInt(local, (int) value);
    } else {
      storeRare(frame, local, value);
    }
  }

  private void storeRare(Frame frame, int local, long value) {
    if (this == LONG) {
      frame.setLong(local, value);
    } else if (this == DOUBLE) {
      frame.setDouble(local, longBitsToDouble(value));
    } else {
      frame.setFloat(local, intBitsToFloat((int) value));
    }
  }

  public long peek(Frame frame, int depth) {
    return this == REFERENCE
        ? frame.peekReference(depth)
        : this == INT ? frame.peekInt(depth) : peekRare(frame, depth);
  }

  private long peekRare(Frame frame, int depth) {
    return this == LONG
        ? frame.peekLong(depth)
        : this == DOUBLE
            ? doubleToRawLongBits(frame.peekDouble(depth))
            : floatToRawIntBits(frame.peekFloat(depth));
  }

  public void push(Frame frame, long value) {
    if (this == REFERENCE) {
      frame.pushReference(value);
    } else if (this == INT) {
      frame.pushInt((int) value);
    } else {
      pushRare(frame, value);
    }
  }

  private void pushRare(Frame frame, long value) {
    if (this == LONG) {
      frame.pushLong(value);
    } else if (this == DOUBLE) {
      frame.pushDouble(longBitsToDouble(value));
    } else {
      frame.pushFloat(intBitsToFloat((int) value));
    }
  }

  public long get(RawAccess raw, long object, JvmField field) {
    return this == REFERENCE
        ? raw.getReference(object, field)
        : this == INT ? raw.getInt(object, field) : getRare(raw, object, field);
  }

  private long getRare(RawAccess raw, long object, JvmField field) {
    return this == LONG
        ? raw.getLong(object, field)
        : this == DOUBLE
            ? doubleToRawLongBits(raw.getDouble(object, field))
            : floatToRawIntBits(raw.getFloat(object, field));
  }

  public void set(RawAccess raw, long object, JvmField field, long value) {
    if (this == REFERENCE) {
      raw.setReference(object, field, value);
    } else if (this == INT) {
      raw.setInt(object, field, (int) value);
    } else {
      setRare(raw, object, field, value);
    }
  }

  private void setRare(RawAccess raw, long object, JvmField field, long value) {
    if (this == LONG) {
      raw.setLong(object, field, value);
    } else if (this == DOUBLE) {
      raw.setDouble(object, field, longBitsToDouble(value));
    } else {
      raw.setFloat(object, field, intBitsToFloat((int) value));
    }
  }

  public long get(RawAccess raw, long array, int index) {
    return this == REFERENCE
        ? raw.getReference(array, index)
        : this == INT ? raw.getInt(array, index) : getRare(raw, array, index);
  }

  private long getRare(RawAccess raw, long array, int index) {
    return this == LONG
        ? raw.getLong(array, index)
        : this == DOUBLE
            ? doubleToRawLongBits(raw.getDouble(array, index))
            : floatToRawIntBits(raw.getFloat(array, index));
  }

  public void set(RawAccess raw, long array, int index, long value) {
    if (this == REFERENCE) {
      raw.setReference(array, index, value);
    } else if (this == INT) {
      raw.setInt(array, index, (int) value);
    } else {
      setRare(raw, array, index, value);
    }
  }

  private void setRare(RawAccess raw, long array, int index, long value) {
    if (this == LONG) {
      raw.setLong(array, index, value);
    } else if (this == DOUBLE) {
      raw.setDouble(array, index, longBitsToDouble(value));
    } else {
      raw.setFloat(array, index, intBitsToFloat((int) value));
    }
  }
}
