package io.jvmmemory.lab.trace;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Consecutive operations of a trace, parsed into columns. One thread has it at a time. */
final class Batch {
  static final int NO_ATTRIBUTE = -1;

  static final int CAPACITY = 1 << 12;

  /** The attributes that some operation reads. The values of all others share one more column. */
  private static final String KEPT = "TOPSNCF#";

  private static final int COLUMNS = KEPT.length() + 1;
  private static final byte[] INDICES = indices();

  private final long[] lines = new long[CAPACITY];
  private final byte[] operations = new byte[CAPACITY];
  private final byte[] present = new byte[CAPACITY];
  private final long[] values = new long[CAPACITY * COLUMNS];
  private int size;

  private boolean endsTrace;
  private long lastLine;
  private @Nullable TraceException failure;

  /** Returns a number below 64 for a byte that names an attribute, or {@link #NO_ATTRIBUTE}. */
  static int indexOf(int attribute) {
    return INDICES[attribute];
  }

  void setSize(int rows) {
    size = rows;
  }

  void setValue(int row, int index, long value) {
    values[row * COLUMNS + Math.min(index, COLUMNS - 1)] = value;
  }

  /** Takes a bit for the index of each attribute that the operation has. */
  void setOperation(int row, long line, byte operation, long attributes) {
    lines[row] = line;
    operations[row] = operation;
    present[row] = (byte) attributes;
  }

  /** Notes that nothing follows these operations, but perhaps a failure. */
  void endTrace(long lastLine, @Nullable TraceException failure) {
    endsTrace = true;
    this.lastLine = lastLine;
    this.failure = failure;
  }

  int size() {
    return size;
  }

  long line(int row) {
    return row < size ? lines[row] : lastLine;
  }

  char operation(int row) {
    return (char) operations[row];
  }

  boolean has(int row, char attribute) {
    return (present[row] & (1 << indexOf(attribute))) != 0;
  }

  long value(int row, char attribute) {
    return values[row * COLUMNS + indexOf(attribute)];
  }

  /** Returns whether another batch follows, or throws what is wrong with the next line. */
  boolean hasSuccessor() {
    if (failure != null) {
      throw failure;
    }
    return !endsTrace;
  }

  private static byte[] indices() {
    byte[] indices = new byte[1 << Byte.SIZE];
    Arrays.fill(indices, (byte) NO_ATTRIBUTE);
    byte next = 0;
    for (char name :
        (KEPT + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz").toCharArray()) {
      if (indices[name] == NO_ATTRIBUTE) {
        indices[name] = next++;
      }
    }
    return indices;
  }
}
