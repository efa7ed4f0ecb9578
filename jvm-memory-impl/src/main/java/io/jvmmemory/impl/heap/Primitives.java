package io.jvmmemory.impl.heap;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.TypeMismatchException;
import io.jvmmemory.internal.MemoryOwner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Locale;

/**
 * Primitive values at byte addresses, little-endian in the heap's words.
 *
 * <p>In a shared runtime a store narrower than a word is a compare-and-set, so that it cannot undo
 * another thread's store to a neighbour (JLS 17.6).
 */
public final class Primitives {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);

  private final MemoryOwner memory;
  private final boolean shared;

  Primitives(MemoryOwner memory, boolean shared) {
    this.memory = memory;
    this.shared = shared;
  }

  /** Returns the byte address of the value {@code offset} bytes into {@code object}. */
  public static long at(int object, long offset) {
    return (long) object * Memory.WORD_BYTES + offset;
  }

  /** Returns the byte address of an element that takes {@code 1 << shift} bytes. */
  public static long elementAt(int array, int index, int shift) {
    return at(array + Memory.ELEMENTS_WORD, (long) index << shift);
  }

  public static long loadLong(int[] words, int word) {
    return Integer.toUnsignedLong(words[word]) | (long) words[word + 1] << Integer.SIZE;
  }

  public static void storeLong(int[] words, int word, long value) {
    words[word] = (int) value;
    words[word + 1] = (int) (value >>> Integer.SIZE);
  }

  /** Returns an integer's value, the bits of a float or double, or a reference's address. */
  public long load(long address, ValueType type) {
    int[] words = memory.words();
    return type.bytes() == Long.BYTES
        ? loadLong(words, wordOf(address))
        : valueIn(words[wordOf(address)], address, type);
  }

  /** Returns the bytes from {@code address} to the end of its word. Higher bits are undefined. */
  public static int loadBits(int[] words, long address) {
    return words[wordOf(address)] >> shiftOf(address);
  }

  /** Returns the value at {@code address}, given the word that holds all of it. */
  static int valueIn(int word, long address, ValueType type) {
    int bits = word >> shiftOf(address);
    return switch (type) {
      case BOOLEAN, BYTE -> (byte) bits;
      case CHAR -> (char) bits;
      case SHORT -> (short) bits;
      default -> bits;
    };
  }

  /** Returns {@code word} with one to four of its bytes replaced, from {@code address} on. */
  static int withBytes(int word, long address, int count, int bytes) {
    int mask = (-1 >>> (Integer.SIZE - count * Byte.SIZE)) << shiftOf(address);
    return (word & ~mask) | ((bytes << shiftOf(address)) & mask);
  }

  /**
   * Stores what {@link #load} returns, but not a reference.
   *
   * @throws TypeMismatchException if the type cannot hold the value
   */
  public void store(long address, ValueType type, long value) {
    checkFits(type, value);
    if (type.bytes() == Long.BYTES) {
      storeLong(memory.words(), wordOf(address), value);
    } else if (type.bytes() == Integer.BYTES) {
      memory.words()[wordOf(address)] = (int) value;
    } else {
      storeBytes(address, type.bytes(), (int) value);
    }
  }

  static void checkFits(ValueType type, long value) {
    boolean fits =
        switch (type) {
          case BOOLEAN -> value == (value & 1);
          case BYTE -> value == (byte) value;
          case CHAR -> value == (char) value;
          case SHORT -> value == (short) value;
          default -> true;
        };
    if (!fits) {
      throw new TypeMismatchException(
          value + " does not fit in a " + type.name().toLowerCase(Locale.ROOT));
    }
  }

  /** Sets a word that is still 0, and returns its value then. */
  public int initialize(int word, int value) {
    int earlier = (int) WORD.compareAndExchange(memory.words(), word, 0, value);
    return earlier == 0 ? value : earlier;
  }

  /** Stores up to three bytes that lie in one word. */
  public void storeBytes(long address, int count, int bytes) {
    if (count == 0) {
      return;
    }
    int[] words = memory.words();
    int word = wordOf(address);

    if (!shared) {
      words[word] = withBytes(words[word], address, count, bytes);
      return;
    }
    int old;
    do {
      old = (int) WORD.getVolatile(words, word);
    } while (!WORD.weakCompareAndSet(words, word, old, withBytes(old, address, count, bytes)));
  }

  int[] words() {
    return memory.words();
  }

  static int wordOf(long address) {
    return (int) (address >>> 2);
  }

  static int shiftOf(long address) {
    return ((int) address & 3) * Byte.SIZE;
  }
}
