package io.jvmmemory.impl.heap;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.TypeMismatchException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Locale;

/**
 * Primitive values at byte addresses, little-endian in the heap's words.
 *
 * <p>In a shared runtime a store narrower than a word is a compare-and-set, so that it cannot undo
 * another thread's store to a neighbour (JLS 17.6).
 */
public final class Primitives {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);

  private static final int SEED_WORDS = 32;
  private static final int CACHED_WORDS = 2048;

  private final Memory.Owner memory;
  private final boolean shared;

  Primitives(Memory.Owner memory, boolean shared) {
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

  /** Copies {@code count} bytes. The ranges may overlap. */
  public void copy(long from, long to, long count) {
    // The ends that share a word with their neighbours are read first and written last.
    int head = (int) Math.min(count, -to & 3);
    int tail = (int) (count - head) & 3;
    int headBytes = loadBytes(from, head);
    int tailBytes = loadBytes(from + count - tail, tail);
    copyWords(from + head, wordOf(to + head), wordOf(count - head));
    storeBytes(to, head, headBytes);
    storeBytes(to + count - tail, tail, tailBytes);
  }

  /** Repeats the value at {@code address} until there are {@code count}. */
  public void fill(long address, ValueType type, int count) {
    long value = load(address, type);
    long bytes = (long) count * type.bytes();
    int pattern =
        switch (type.bytes()) {
          case Byte.BYTES -> ((int) value & 0xFF) * 0x01010101;
          case Short.BYTES -> ((int) value & 0xFFFF) * 0x00010001;
          default -> (int) value;
        };
    if (type.bytes() == Long.BYTES && pattern != (int) (value >>> Integer.SIZE)) {
      fillPairs(wordOf(address), wordOf(bytes));
      return;
    }
    int head = (int) Math.min(bytes, -address & 3);
    int tail = (int) (bytes - head) & 3;
    storeBytes(address, head, pattern);
    int first = wordOf(address + head);
    Arrays.fill(memory.words(), first, first + wordOf(bytes - head), pattern);
    storeBytes(address + bytes - tail, tail, pattern);
  }

  /** Repeats two words, by copies that grow until their source would leave the cache. */
  private void fillPairs(int first, int count) {
    int[] words = memory.words();
    int done = Math.min(count, SEED_WORDS);
    int low = words[first];
    int high = words[first + 1];
    for (int word = first; word < first + done; word += 2) {
      words[word] = low;
      words[word + 1] = high;
    }
    while (done < count) {
      int piece = Math.min(Math.min(done, CACHED_WORDS), count - done);
      System.arraycopy(words, first, words, first + done, piece);
      done += piece;
    }
  }

  private void copyWords(long from, int to, int count) {
    int[] words = memory.words();
    int source = wordOf(from);
    int shift = shiftOf(from);
    if (shift == 0) {
      System.arraycopy(words, source, words, to, count);
    } else if (to <= source) {
      for (int i = 0; i < count; i++) {
        words[to + i] = words[source + i] >>> shift | words[source + i + 1] << -shift;
      }
    } else {
      for (int i = count - 1; i >= 0; i--) {
        words[to + i] = words[source + i] >>> shift | words[source + i + 1] << -shift;
      }
    }
  }

  /**
   * Loads up to three bytes, reading each word once so that a char cannot tear. Higher bits are
   * undefined.
   */
  private int loadBytes(long address, int count) {
    if (count == 0) {
      return 0;
    }
    int[] words = memory.words();
    int first = wordOf(address);
    int bytes = words[first] >>> shiftOf(address);
    return wordOf(address + count - 1) == first
        ? bytes
        : bytes | words[first + 1] << -shiftOf(address);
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

  static int wordOf(long address) {
    return (int) (address >>> 2);
  }

  private static int shiftOf(long address) {
    return ((int) address & 3) * Byte.SIZE;
  }
}
