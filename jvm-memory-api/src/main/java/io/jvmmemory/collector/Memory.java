package io.jvmmemory.collector;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.layout.SpaceSize;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * The words of a heap, and the shapes of the objects in it.
 *
 * <p>Objects are laid out as by 64-bit HotSpot 17 with compressed references:
 *
 * <pre>
 * word 0   the collector's header: all 32 bits are its own, and 0 in a new object
 * word 1   the identity hash, or 0; never negative
 * word 2   the class id
 * word 3   an array's length, or an instance's first field
 * </pre>
 *
 * <p>A <em>gap</em> is a range of two or more words that holds no object. Its word 1 is its negated
 * size, and its other words are the collector's, for free-list links.
 *
 * <p>Reference slots are described as data, so that a tracing loop needs no callback. A
 * <em>window</em> is {@link #WINDOW_WORDS} words, the first starting at the object, and bit {@code
 * i} of its mask is set if word {@code i} is a slot. Most objects are {@linkplain #isPlain plain},
 * and their one mask comes with their shape. {@link #forEachStrongSlot} and {@link #forEachSlot}
 * are the easy way, for code that is not hot.
 */
public final class Memory {
  /** The bytes in a word. */
  public static final int WORD_BYTES = 4;

  /** The words that one slot mask describes. */
  public static final int WINDOW_WORDS = Integer.SIZE;

  /** The size of the smallest object. */
  public static final int MIN_OBJECT_WORDS = 4;

  /** The offset of the identity hash. */
  public static final int HASH_WORD = 1;

  /** The offset of the class id. */
  public static final int CLASS_WORD = 2;

  /** The offset of an array's length. */
  public static final int LENGTH_WORD = 3;

  /** The offset of an array's first element. */
  public static final int ELEMENTS_WORD = 4;

  /**
   * The largest heap. An {@code int[]} holds just under 8 GiB, and heaps come in steps of 2 MiB.
   */
  public static final long MAX_BYTES = (8L << 30) - (2L << 20);

  private static final int START = SpaceSize.ALIGNMENT / WORD_BYTES;

  // A shape's low half is an instance's size, or the complement of log2 of an array's element size.
  // Its high half is the first mask, whose bits for the header words are free for these flags.
  private static final long WIDE = 1L << 32;
  private static final long SPECIAL = 2L << 32;
  private static final int FLAG_BITS = 3;

  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);

  private int[] words;
  private long[] shapes = new long[64];
  private int[][] wideMasks = new int[64][];

  private Memory(int[] words) {
    this.words = words;
  }

  /** Returns a size in bytes, as {@link io.jvmmemory.heap.SpaceUsage} wants it. */
  public static long bytes(long words) {
    return words * WORD_BYTES;
  }

  /** Returns the first address of the heap. It is aligned as spaces are. */
  public int start() {
    return START;
  }

  /** Returns the address just past the heap. */
  public int end() {
    return words.length;
  }

  /** Reads a word. */
  public int load(int address) {
    return words[address];
  }

  /** Writes a word, with no barrier. */
  public void store(int address, int value) {
    words[address] = value;
  }

  /** Reads a word that another of the collector's threads may be changing. */
  public int loadVolatile(int address) {
    return (int) WORD.getVolatile(words, address);
  }

  /** Writes a word atomically if it holds {@code expected}, and returns whether it did. */
  public boolean compareAndSet(int address, int expected, int value) {
    return WORD.compareAndSet(words, address, expected, value);
  }

  /** Moves {@code count} words. The ranges may overlap. */
  public void move(int from, int to, int count) {
    System.arraycopy(words, from, words, to, count);
  }

  /** Makes the range from {@code start} to {@code end} a gap, unless it is empty. */
  public void makeGap(int start, int end) {
    if (start < end) {
      words[start + HASH_WORD] = start - end;
    }
  }

  /** Returns whether a gap, not an object, starts at {@code address}. */
  public boolean isGap(int address) {
    return words[address + HASH_WORD] < 0;
  }

  /** Returns the address just past the object or gap that starts at {@code address}. */
  public int next(int address) {
    return isGap(address) ? address - words[address + HASH_WORD] : address + sizeOf(address);
  }

  /** Visits the objects in a range that holds only objects and gaps. */
  public void forEachObject(int start, int end, IntConsumer visitor) {
    for (int address = start; address < end; ) {
      int next = next(address);
      if (!isGap(address)) {
        visitor.accept(address);
      }
      address = next;
    }
  }

  /** Returns an opaque description of the object's class, to pass to the methods that take one. */
  public long shapeOf(int object) {
    return shapes[words[object + CLASS_WORD]];
  }

  /** Returns the size of an object. */
  public int sizeOf(int object) {
    return sizeOf(object, shapeOf(object));
  }

  /** Returns the size of an object whose shape is at hand. */
  public int sizeOf(int object, long shape) {
    int size = (int) shape;
    return size >= 0 ? size : (int) arrayWords(words[object + LENGTH_WORD], ~size);
  }

  /** Returns the size of an array whose elements take {@code 1 << elementShift} bytes. */
  public static long arrayWords(int length, int elementShift) {
    return ELEMENTS_WORD + (((((long) length << elementShift) + 7) >>> 3) << 1);
  }

  /** Returns whether {@link #plainSlots} tells a tracer all that it needs to know. */
  public static boolean isPlain(long shape) {
    return (shape & (WIDE | SPECIAL)) == 0;
  }

  /** Returns the mask of all slots of a plain object. */
  public static int plainSlots(long shape) {
    return (int) (shape >>> 32);
  }

  /** Returns whether a tracer passes objects of this shape to {@link Trace#discover}. */
  public static boolean isSpecial(long shape) {
    return (shape & SPECIAL) != 0;
  }

  /** Returns an address at or after which no window of {@code object} that holds slots starts. */
  public int slotsEnd(int object) {
    long shape = shapeOf(object);
    if ((shape & WIDE) == 0) {
      return object + 1;
    }
    int size = (int) shape;
    return object + (size >= 0 ? size : ELEMENTS_WORD + words[object + LENGTH_WORD]);
  }

  /** Returns the mask of the slots, weak ones included, in a window before {@link #slotsEnd}. */
  public int slotMask(int object, int window) {
    long shape = shapeOf(object);
    if ((shape & WIDE) == 0) {
      return plainSlots(shape) & ~FLAG_BITS;
    }
    if ((int) shape >= 0) {
      return wideMasks[words[object + CLASS_WORD]][(window - object) / WINDOW_WORDS];
    }
    int remaining = object + ELEMENTS_WORD + words[object + LENGTH_WORD] - window;
    int mask = remaining >= WINDOW_WORDS ? -1 : (1 << remaining) - 1;
    return window == object ? mask & (-1 << ELEMENTS_WORD) : mask;
  }

  /** Visits the slots of {@code object} in address order, weak and null ones included. */
  public void forEachSlot(int object, IntConsumer visitor) {
    int end = slotsEnd(object);
    for (int window = object; window < end; window += WINDOW_WORDS) {
      for (int mask = slotMask(object, window); mask != 0; mask &= mask - 1) {
        visitor.accept(window + Integer.numberOfTrailingZeros(mask));
      }
    }
  }

  /**
   * Visits the slots that a tracer must follow in a live object, null ones included. It {@linkplain
   * Trace#discover discovers} a special object and leaves out its weak slots, so call it once for
   * each object, at the address that the object keeps.
   */
  public void forEachStrongSlot(int object, Trace trace, IntConsumer visitor) {
    int weak = isSpecial(shapeOf(object)) ? trace.discover(object) : 0;
    forEachSlot(
        object,
        slot -> {
          if (slot - object >= WINDOW_WORDS || (weak & (1 << (slot - object))) == 0) {
            visitor.accept(slot);
          }
        });
  }

  // The rest is the runtime's, which calls it by name through io.jvmmemory.internal.MemoryOwner.

  static Memory reserve(long heapBytes) {
    return new Memory(new int[Math.toIntExact(START + heapBytes / WORD_BYTES)]);
  }

  int[] words() {
    return words;
  }

  void defineInstance(int classId, int size, BitSet slots, boolean special) {
    boolean wide = slots.length() > WINDOW_WORDS;
    int[] masks = new int[wide ? (size + WINDOW_WORDS - 1) / WINDOW_WORDS : 1];
    slots.stream().forEach(slot -> masks[slot / WINDOW_WORDS] |= 1 << slot);
    define(classId, size, wide ? WIDE : (long) masks[0] << 32, special);
    wideMasks[classId] = masks;
  }

  void defineArray(int classId, ValueType element, boolean special) {
    int elementShift = Integer.numberOfTrailingZeros(element.bytes());
    define(classId, ~elementShift, element == ValueType.REFERENCE ? WIDE : 0, special);
  }

  void release() {
    words = new int[0];
  }

  private void define(int classId, int size, long slots, boolean special) {
    if (classId >= shapes.length) {
      long[] moreShapes = Arrays.copyOf(shapes, 2 * classId);
      int[][] moreMasks = Arrays.copyOf(wideMasks, 2 * classId);
      // Other host threads go on reading the tables, and must not find the new ones empty.
      VarHandle.storeStoreFence();
      shapes = moreShapes;
      wideMasks = moreMasks;
    }
    shapes[classId] = Integer.toUnsignedLong(size) | slots | (special ? SPECIAL : 0);
  }
}
