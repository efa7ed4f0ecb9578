package io.jvmmemory.impl.strings;

import static io.jvmmemory.collector.Memory.ELEMENTS_WORD;
import static io.jvmmemory.collector.Memory.LENGTH_WORD;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Mutator;
import io.jvmmemory.impl.heap.Primitives;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.RawAccess;

/**
 * The compact form of a string (JEP 254): a byte array of Latin-1 if every character allows it, and
 * otherwise of little-endian UTF-16. Fields are found by name, so any boot source's class will do.
 */
final class StringLayout {
  private static final int LATIN1 = 0;
  private static final int UTF16 = 1;

  private final Memory memory;
  private final Primitives primitives;
  private final RuntimeClass type;
  private final RuntimeClass byteArray;
  private final JvmField value;
  private final JvmField coder;

  StringLayout(HeapCore core, RuntimeClass type) {
    this.type = type;
    memory = core.memory();
    primitives = core.primitives();
    byteArray = core.classes().get(ClassTable.primitiveArrayId(ValueType.BYTE));
    value = type.field("value", "[B");
    coder = type.field("coder", "B");
  }

  /** Allocates a string. This is a safepoint. */
  <A extends Mutator & RawAccess> long allocate(A access, String text) {
    int shift = isLatin1(text) ? LATIN1 : UTF16;
    int bytes = (int) Math.min((long) text.length() << shift, Integer.MAX_VALUE);
    long array = access.allocateArray(byteArray, bytes);
    fill(access.address(array), text, shift);
    try (GlobalHandle kept = access.newGlobal(array)) {
      long string = access.allocate(type);
      access.setReference(string, value, access.resolve(kept));
      if (shift != LATIN1) {
        access.setInt(string, coder, shift);
      }
      return string;
    }
  }

  String read(int string) {
    int array = arrayOf(string);
    int shift = coderOf(string);
    char[] text = new char[memory.load(array + LENGTH_WORD) >> shift];
    for (int i = 0; i < text.length; i++) {
      text[i] = charAt(array, shift, i);
    }
    return new String(text);
  }

  boolean hasText(int string, String text) {
    int array = arrayOf(string);
    int shift = coderOf(string);
    if (memory.load(array + LENGTH_WORD) >> shift != text.length()) {
      return false;
    }
    for (int i = 0; i < text.length(); i++) {
      if (charAt(array, shift, i) != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the size that a string and its array would have. */
  long bytesFor(String text) {
    return type.instanceBytes()
        + Memory.arrayWords(text.length(), isLatin1(text) ? LATIN1 : UTF16) * Memory.WORD_BYTES;
  }

  /** Returns the size of a string with its array, in words. */
  int words(int string) {
    return memory.sizeOf(string) + memory.sizeOf(arrayOf(string));
  }

  private void fill(int array, String text, int shift) {
    int perWord = Memory.WORD_BYTES >> shift;
    int word = array + ELEMENTS_WORD;
    for (int start = 0; start < text.length(); start += perWord) {
      int bits = 0;
      for (int i = Math.min(perWord, text.length() - start) - 1; i >= 0; i--) {
        bits = bits << (Byte.SIZE << shift) | text.charAt(start + i);
      }
      memory.store(word++, bits);
    }
  }

  private char charAt(int array, int shift, int index) {
    int offset = index << shift;
    int bits = memory.load(array + ELEMENTS_WORD + (offset >> 2)) >>> ((offset & 3) * Byte.SIZE);
    return (char) (shift == LATIN1 ? bits & 0xFF : bits);
  }

  boolean isConstructed(int string) {
    return memory.load(string + value.offset() / Memory.WORD_BYTES) != 0;
  }

  private int arrayOf(int string) {
    int array = memory.load(string + value.offset() / Memory.WORD_BYTES);
    if (array == 0) {
      throw new NullPointerException("The string has no text yet: its field 'value' is null");
    }
    return array;
  }

  private int coderOf(int string) {
    return primitives.load(Primitives.at(string, coder.offset()), ValueType.BYTE) == LATIN1
        ? LATIN1
        : UTF16;
  }

  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xFF) {
        return false;
      }
    }
    return true;
  }
}
