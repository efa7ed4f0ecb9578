package io.jvmmemory.impl.thread;

import static io.jvmmemory.classes.ValueType.INT;
import static io.jvmmemory.collector.Memory.CLASS_WORD;
import static io.jvmmemory.collector.Memory.LENGTH_WORD;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.heap.Primitives;

/**
 * The fast paths for the arrays that text and flags are kept in. The rest is left to be checked.
 */
final class NarrowElements {
  private static final int BOOLEAN_ARRAY = ClassTable.primitiveArrayId(ValueType.BOOLEAN);
  private static final int BYTE_ARRAY = ClassTable.primitiveArrayId(ValueType.BYTE);
  private static final int CHAR_ARRAY = ClassTable.primitiveArrayId(ValueType.CHAR);

  private final Primitives primitives;
  private final CheckedAccess checked;

  NarrowElements(Primitives primitives, CheckedAccess checked) {
    this.primitives = primitives;
    this.checked = checked;
  }

  int load(int[] words, int array, int index) {
    int classId = words[array + CLASS_WORD];
    if (classId == BYTE_ARRAY || classId == BOOLEAN_ARRAY) {
      return (byte) Primitives.loadBits(words, addressOf(words, array, index, 0));
    }
    return classId == CHAR_ARRAY
        ? (char) Primitives.loadBits(words, addressOf(words, array, index, 1))
        : (int) checked.load(array, index, INT);
  }

  void store(int[] words, int array, int index, int value) {
    int classId = words[array + CLASS_WORD];
    if (classId == BYTE_ARRAY
        ? value == (byte) value
        : classId == BOOLEAN_ARRAY && value >>> 1 == 0) {
      primitives.storeBytes(addressOf(words, array, index, 0), Byte.BYTES, value);
    } else if (classId == CHAR_ARRAY && value == (char) value) {
      primitives.storeBytes(addressOf(words, array, index, 1), Character.BYTES, value);
    } else {
      checked.store(array, index, INT, value);
    }
  }

  private static long addressOf(int[] words, int array, int index, int shift) {
    return Primitives.elementAt(
        array, CheckedAccess.checkIndex(index, words[array + LENGTH_WORD]), shift);
  }
}
