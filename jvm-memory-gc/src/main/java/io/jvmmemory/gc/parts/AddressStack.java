package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import java.util.Arrays;

/** A collector's work list, in a side table that grows as needed. */
public final class AddressStack {
  private static final int FIRST_CAPACITY = 64;

  private final CollectorContext context;
  private int[] entries;
  private int size;

  /** Creates an empty stack, which takes no memory yet. */
  public AddressStack(CollectorContext context) {
    this.context = context;
    entries = context.newIntTable(0);
  }

  /** Returns the number of entries. */
  public int size() {
    return size;
  }

  /** Returns whether there are no entries. */
  public boolean isEmpty() {
    return size == 0;
  }

  /** Adds an entry. */
  public void push(int address) {
    if (size == entries.length) {
      entries = context.resize(entries, Math.max(FIRST_CAPACITY, 2 * size));
    }
    entries[size++] = address;
  }

  /** Makes room for {@code count} calls of {@link #pushReserved}. */
  void reserve(int count) {
    if (count > entries.length - size) {
      entries = context.resize(entries, Math.max(size + count, 2 * entries.length));
    }
  }

  /** Adds an entry with no branch and no call. */
  void pushReserved(int address) {
    entries[size++] = address;
  }

  /** Marks the entries from number {@code first} on, and drops those that were marked already. */
  void keepUnmarked(int first, MarkBitmap marks) {
    int kept = first;
    for (int i = first; i < size; i++) {
      int object = entries[i];
      entries[kept] = object;
      kept += marks.markAndCount(object);
    }
    size = kept;
  }

  /** Moves the newest {@code count} entries to the start of {@code batch}. */
  void popInto(int[] batch, int count) {
    size -= count;
    System.arraycopy(entries, size, batch, 0, count);
  }

  /** Removes and returns the newest entry. */
  public int pop() {
    return entries[--size];
  }

  /**
   * Moves every second group of {@code width} entries to {@code other}. Halving the stack would be
   * less even, since the older an entry is, the more tends to hang on it.
   */
  void shareWith(AddressStack other, int width) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (i / width % 2 == 0) {
        entries[kept++] = entries[i];
      } else {
        other.push(entries[i]);
      }
    }
    size = kept;
  }

  /** Removes the newest {@code count} entries. */
  void drop(int count) {
    size -= count;
  }

  int[] toArray() {
    return Arrays.copyOf(entries, size);
  }

  /** Puts the entries in ascending order. */
  public void sort() {
    Arrays.sort(entries, 0, size);
  }

  /** Returns an entry, the oldest being number 0. */
  public int get(int index) {
    return entries[index];
  }

  /** Drops all entries, and gives the side table back. */
  public void release() {
    size = 0;
    entries = context.resize(entries, 0);
  }
}
