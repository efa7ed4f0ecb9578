package io.jvmmemory.impl.heap;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.internal.MemoryOwner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Sequentially consistent access to values at byte addresses, which are as {@link Primitives#load}
 * returns them.
 *
 * <p>Whatever fits in a word is one volatile access of the host. A long is two words, so it takes
 * one of a few monitors, which is never held across anything else.
 */
public final class Volatiles {
  private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(int[].class);
  private static final int MONITORS = 64;

  private final MemoryOwner memory;
  private final Primitives primitives;
  private final boolean shared;
  private final Object[] monitors;

  Volatiles(MemoryOwner memory, Primitives primitives, boolean shared) {
    this.memory = memory;
    this.primitives = primitives;
    this.shared = shared;
    monitors = new Object[shared ? MONITORS : 0];
    Arrays.setAll(monitors, index -> new Object());
  }

  public long load(long address, ValueType type) {
    if (!shared) {
      return primitives.load(address, type);
    }
    if (type.bytes() == Long.BYTES) {
      synchronized (monitorOf(address)) {
        return primitives.load(address, type);
      }
    }
    return Primitives.valueIn(
        (int) WORD.getVolatile(memory.words(), Primitives.wordOf(address)), address, type);
  }

  /** Stores a value. A reference must come through {@link Barriers}. */
  public void store(long address, ValueType type, long value) {
    if (!shared || type.bytes() < Integer.BYTES) {
      // In a shared runtime every narrow store is a volatile update of its word.
      primitives.store(address, type, value);
    } else if (type.bytes() == Long.BYTES) {
      synchronized (monitorOf(address)) {
        primitives.store(address, type, value);
      }
    } else {
      WORD.setVolatile(memory.words(), Primitives.wordOf(address), (int) value);
    }
  }

  /**
   * Stores a value in place of {@code expected}. A reference must come through {@link Barriers}.
   */
  public boolean compareAndSet(long address, ValueType type, long expected, long value) {
    Primitives.checkFits(type, value);
    if (!shared) {
      return compareThenSet(address, type, expected, value);
    }
    if (type.bytes() == Long.BYTES) {
      synchronized (monitorOf(address)) {
        return compareThenSet(address, type, expected, value);
      }
    }
    int[] words = memory.words();
    int word = Primitives.wordOf(address);
    int old;
    do {
      // A change to a narrow neighbour is no reason to fail.
      old = (int) WORD.getVolatile(words, word);
      if (Primitives.valueIn(old, address, type) != expected) {
        return false;
      }
    } while (!WORD.compareAndSet(
        words, word, old, Primitives.withBytes(old, address, type.bytes(), (int) value)));
    return true;
  }

  private boolean compareThenSet(long address, ValueType type, long expected, long value) {
    boolean equal = primitives.load(address, type) == expected;
    if (equal) {
      primitives.store(address, type, value);
    }
    return equal;
  }

  private Object monitorOf(long address) {
    return monitors[(int) (address / Long.BYTES % MONITORS)];
  }
}
