package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmField;
import org.jspecify.annotations.Nullable;

/**
 * Compare-and-set on the fields and elements of one handle's object, and volatile access to its
 * elements. A field that is declared volatile needs only the ordinary accessors.
 *
 * <p>All volatile accesses in a runtime are sequentially consistent (JLS 17.4.4), and a
 * compare-and-set is one of them. A long is atomic only among such accesses: a plain one may see or
 * write half of it (JLS 17.7). A value that the variable cannot hold is refused even if the
 * comparison would fail. Nothing here is a safepoint.
 */
public interface Atomics {
  /** Reads a boolean, byte, char, short or int element. */
  int getInt(int index);

  /** Writes a boolean, byte, char, short or int element. */
  void setInt(int index, int value);

  /**
   * Writes a boolean, byte, char, short or int field if it holds {@code expected}, and returns
   * whether it did.
   */
  boolean compareAndSetInt(JvmField field, int expected, int value);

  /**
   * Writes a boolean, byte, char, short or int element if it holds {@code expected}, and returns
   * whether it did.
   */
  boolean compareAndSetInt(int index, int expected, int value);

  /** Reads a long element. */
  long getLong(int index);

  /** Writes a long element. */
  void setLong(int index, long value);

  /** Writes a long field if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSetLong(JvmField field, long expected, long value);

  /** Writes a long element if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSetLong(int index, long expected, long value);

  /** Reads a reference element. */
  @Nullable Handle get(int index);

  /** Writes a reference element. */
  void set(int index, @Nullable Handle value);

  /** Writes a reference field if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSet(JvmField field, @Nullable Handle expected, @Nullable Handle value);

  /** Writes a reference element if it holds {@code expected}, and returns whether it did. */
  boolean compareAndSet(int index, @Nullable Handle expected, @Nullable Handle value);
}
