package io.jvmmemory.classes;

/** What a field or an array element holds (JVMS 2.2). */
public enum ValueType {
  /** {@code Z}, read and written as the int 0 or 1. */
  BOOLEAN('Z', 1),
  /** {@code B}, read and written as an int. */
  BYTE('B', 1),
  /** {@code C}, read and written as an int. */
  CHAR('C', 2),
  /** {@code S}, read and written as an int. */
  SHORT('S', 2),
  /** {@code I}. */
  INT('I', 4),
  /** {@code F}. */
  FLOAT('F', 4),
  /** {@code J}. */
  LONG('J', 8),
  /** {@code D}. */
  DOUBLE('D', 8),
  /** A compressed reference to an instance or an array. */
  REFERENCE('L', 4);

  private final char descriptor;
  private final int bytes;

  ValueType(char descriptor, int bytes) {
    this.descriptor = descriptor;
    this.bytes = bytes;
  }

  /** Returns the first character of this type's descriptor. */
  public char descriptor() {
    return descriptor;
  }

  /** Returns the size of a value in the heap. */
  public int bytes() {
    return bytes;
  }
}
