package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import org.jspecify.annotations.Nullable;

/**
 * A root that follows one object through collections, until it is released or its scope closes.
 *
 * <p>A null reference is a null handle. A handle that is read from an object belongs to the
 * innermost open scope of this handle's thread. Handles to the same object are not {@code equals}:
 * ask {@link #isSameObject}.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface Handle {
  /** Returns the object's class. */
  JvmClass type();

  /** Returns the object's size with its header and padding. */
  long sizeBytes();

  /** Returns the object's address in bytes, which a collection may change. */
  long address();

  /** Returns the object's identity hash, which no collection changes. */
  int identityHash();

  /** Returns whether {@code other} refers to this same object. */
  boolean isSameObject(@Nullable Handle other);

  /** Returns the length of this array. */
  int length();

  /** Reads a reference field. */
  @Nullable Handle get(JvmField field);

  /** Reads a reference element. */
  @Nullable Handle get(int index);

  /** Writes a reference field. The value must be assignable to its type. */
  void set(JvmField field, @Nullable Handle value);

  /** Writes a reference element. The value must be assignable to its type. */
  void set(int index, @Nullable Handle value);

  /** Reads a boolean, byte, char, short or int field. */
  int getInt(JvmField field);

  /** Reads a boolean, byte, char, short or int element. */
  int getInt(int index);

  /** Writes a boolean, byte, char, short or int field. */
  void setInt(JvmField field, int value);

  /** Writes a boolean, byte, char, short or int element. */
  void setInt(int index, int value);

  /** Reads a long field. */
  long getLong(JvmField field);

  /** Reads a long element. */
  long getLong(int index);

  /** Writes a long field. */
  void setLong(JvmField field, long value);

  /** Writes a long element. */
  void setLong(int index, long value);

  /** Reads a float field. */
  float getFloat(JvmField field);

  /** Reads a float element. */
  float getFloat(int index);

  /** Writes a float field. */
  void setFloat(JvmField field, float value);

  /** Writes a float element. */
  void setFloat(int index, float value);

  /** Reads a double field. */
  double getDouble(JvmField field);

  /** Reads a double element. */
  double getDouble(int index);

  /** Writes a double field. */
  void setDouble(JvmField field, double value);

  /** Writes a double element. */
  void setDouble(int index, double value);

  /** Copies elements of this array; see {@link RawAccess#copyElements}. */
  void copyElements(int from, Handle destination, int to, int count);

  /** Gives {@code count} elements, from index {@code from} on, the value of the first of them. */
  void fillElements(int from, int count);

  /** Returns compare-and-set on this object, and volatile access to its elements. */
  Atomics atomics();

  /** Returns the text of this {@code java.lang.String}. */
  String readString();

  /** Returns a root for the object that belongs to no scope or thread. */
  GlobalHandle newGlobal();

  /** Returns a global handle that does not keep the object alive. */
  GlobalHandle newWeakGlobal();

  /**
   * Returns a global handle that also keeps the object at its address, until it is closed.
   *
   * @throws UnsupportedOperationException if the collector moves objects and cannot pin them
   */
  GlobalHandle pin();

  /** Returns a raw reference to the object, valid until the next safepoint. */
  long raw();

  /** Releases this handle before its scope closes. */
  void release();
}
