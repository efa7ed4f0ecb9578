package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmField;

/** The operations of {@link Atomics}, through one thread's raw references. */
public interface RawAtomics {
  /** Reads a boolean, byte, char, short or int element. */
  int getInt(long array, int index);

  /** Writes a boolean, byte, char, short or int element. */
  void setInt(long array, int index, int value);

  /**
   * Writes a boolean, byte, char, short or int field if it holds {@code expected}, and returns
   * whether it did.
   */
  boolean compareAndSetInt(long object, JvmField field, int expected, int value);

  /**
   * Writes a boolean, byte, char, short or int element if it holds {@code expected}, and returns
   * whether it did.
   */
  boolean compareAndSetInt(long array, int index, int expected, int value);

  /** Reads a long element. */
  long getLong(long array, int index);

  /** Writes a long element. */
  void setLong(long array, int index, long value);

  /** Writes a long field if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSetLong(long object, JvmField field, long expected, long value);

  /** Writes a long element if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSetLong(long array, int index, long expected, long value);

  /** Reads a reference element. */
  long getReference(long array, int index);

  /** Writes a reference element. */
  void setReference(long array, int index, long value);

  /** Writes a reference field if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSetReference(long object, JvmField field, long expected, long value);

  /** Writes a reference element if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSetReference(long array, int index, long expected, long value);
}
