package io.jvmmemory.impl.thread;

import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.thread.SlotKind;
import java.util.List;

/**
 * A frame's slot is a long: its {@link SlotKind} above 32 bits of value, so one store sets both.
 */
final class Slots {
  static final int UNSET = SlotKind.UNSET.ordinal();
  static final int INT = SlotKind.INT.ordinal();
  static final int FLOAT = SlotKind.FLOAT.ordinal();
  static final int REFERENCE = SlotKind.REFERENCE.ordinal();
  static final int RETURN_ADDRESS = SlotKind.RETURN_ADDRESS.ordinal();
  static final int LONG = SlotKind.LONG.ordinal();
  static final int DOUBLE = SlotKind.DOUBLE.ordinal();
  static final int SECOND_HALF = SlotKind.SECOND_HALF.ordinal();

  private static final List<SlotKind> KINDS = List.of(SlotKind.values());

  private Slots() {}

  static long of(int kind, int value) {
    return (long) kind << Integer.SIZE | Integer.toUnsignedLong(value);
  }

  static int kindOf(long slot) {
    return (int) (slot >>> Integer.SIZE);
  }

  static SlotKind kind(int kind) {
    return KINDS.get(kind);
  }

  /** Returns the value in {@code slot}, which must be of this kind. */
  static int read(long slot, int kind) {
    if (kindOf(slot) != kind) {
      throw mismatch(slot, kind);
    }
    return (int) slot;
  }

  /** Returns the long or double in two slots. Overwriting either half spoils the whole. */
  static long readPair(long[] slots, int at, int kind) {
    return Integer.toUnsignedLong(read(slots[at], kind))
        | (long) read(slots[at + 1], SECOND_HALF) << Integer.SIZE;
  }

  static boolean isFirstHalf(int kind) {
    return kind == LONG || kind == DOUBLE;
  }

  /** Returns whether both halves of a long or double start at {@code at}. */
  static boolean isPair(long[] slots, int at) {
    return isFirstHalf(kindOf(slots[at])) && kindOf(slots[at + 1]) == SECOND_HALF;
  }

  static void writePair(long[] slots, int at, int kind, long value) {
    slots[at] = of(kind, (int) value);
    slots[at + 1] = of(SECOND_HALF, (int) (value >>> Integer.SIZE));
  }

  /** Throws if a boundary just below {@code slot} would split a long or double. */
  static void checkStartsValue(long slot) {
    if (kindOf(slot) == SECOND_HALF) {
      throw new TypeMismatchException("The operation would split a long or double in half");
    }
  }

  static String describe(int kind) {
    return switch (kind(kind)) {
      case UNSET -> "nothing yet";
      case INT -> "an int";
      case FLOAT -> "a float";
      case REFERENCE -> "a reference";
      case RETURN_ADDRESS -> "a return address";
      case LONG -> "the first half of a long";
      case DOUBLE -> "the first half of a double";
      case SECOND_HALF -> "the second half of a long or double";
    };
  }

  private static TypeMismatchException mismatch(long slot, int wanted) {
    return new TypeMismatchException(
        "The slot holds " + describe(kindOf(slot)) + ", not " + describe(wanted));
  }
}
