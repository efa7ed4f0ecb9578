package io.jvmmemory.thread;

import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;

/**
 * One thread's access to the heap through raw references, for hot loops. It allocates nothing on
 * the host.
 *
 * <p>A raw reference is a {@code long} that holds an address and a stamp. It is not a root, and it
 * is valid only until the next safepoint: keep what you need in a frame or a handle, and read it
 * again. Valid references to the same object are equal. Make none by arithmetic.
 *
 * <p>A runtime takes a new stamp at every collector step, and every access checks the stamp, so a
 * stale or foreign reference throws {@link io.jvmmemory.error.StaleReferenceException}. Stamps come
 * from one 32-bit counter for the process, which wraps after 4,294,967,295 steps of all runtimes
 * together. Only a reference held for exactly that long escapes the check.
 */
public interface RawAccess {
  /** The null reference. */
  long NULL = 0;

  /** Allocates an instance; see {@link HandleScope#allocate}. This is a safepoint. */
  long allocate(JvmClass type);

  /** Allocates an array; see {@link HandleScope#allocateArray}. This is a safepoint. */
  long allocateArray(JvmClass arrayClass, int length);

  /** Allocates a shallow copy; see {@link HandleScope#allocateCopy}. This is a safepoint. */
  long allocateCopy(long original);

  /**
   * Returns the {@code Class} object that holds the statics of {@code type}. A class with no
   * statics gets its mirror when first asked, and only then is this a safepoint.
   */
  long mirror(JvmClass type);

  /**
   * Returns the class that a {@code Class} object stands for.
   *
   * @throws io.jvmmemory.error.TypeMismatchException if the object is no mirror
   */
  JvmClass mirroredClass(long mirror);

  /**
   * Makes an instance of a subclass of {@code ClassLoader} the {@linkplain HandleScope#loaderObject
   * object} of {@code loader}. Each then lives as long as the other.
   *
   * @throws io.jvmmemory.error.TypeMismatchException if the object is no class loader
   * @throws IllegalStateException if either is already bound
   */
  void bindLoader(JvmClassLoader loader, long object);

  /**
   * Returns the loader that a {@code ClassLoader} object stands for: the boot loader if it is bound
   * to no other.
   *
   * @throws io.jvmmemory.error.TypeMismatchException if the object is no class loader
   */
  JvmClassLoader boundLoader(long object);

  /**
   * Returns the object of a constant or call site. A string resolves through the string table, and
   * a class to its mirror; only the first such call is a safepoint.
   *
   * @throws io.jvmmemory.error.LinkageException if its resolution has failed
   * @throws IllegalStateException if it is for an engine to resolve, and none has
   */
  long getConstant(ConstantSlot slot);

  /**
   * Gives a slot the object, or null, that an engine has resolved it to, unless it is settled.
   * Returns what {@link #getConstant} now does.
   */
  long bindConstant(ConstantSlot slot, long value);

  /** Allocates a string; see {@link HandleScope#newString}. This is a safepoint. */
  long newString(String text);

  /**
   * Returns the string that a literal stands for; see {@link HandleScope#intern(String)}. This is a
   * safepoint.
   */
  long intern(String text);

  /** Interns a string; see {@link HandleScope#intern(Handle)}. This is a safepoint. */
  long intern(long string);

  /** Returns the text of a {@code java.lang.String}. */
  String readString(long string);

  /** Returns the object's class. */
  JvmClass typeOf(long object);

  /** Returns the object's identity hash, which no collection changes. */
  int identityHash(long object);

  /** Returns the length of an array. */
  int length(long array);

  /** Reads a reference field. */
  long getReference(long object, JvmField field);

  /** Reads a reference element. */
  long getReference(long array, int index);

  /** Writes a reference field. The value must be assignable to its type. */
  void setReference(long object, JvmField field, long value);

  /** Writes a reference element. The value must be assignable to its type. */
  void setReference(long array, int index, long value);

  /** Reads a boolean, byte, char, short or int field. */
  int getInt(long object, JvmField field);

  /** Reads a boolean, byte, char, short or int element. */
  int getInt(long array, int index);

  /** Writes a boolean, byte, char, short or int field. */
  void setInt(long object, JvmField field, int value);

  /** Writes a boolean, byte, char, short or int element. */
  void setInt(long array, int index, int value);

  /** Reads a long field. */
  long getLong(long object, JvmField field);

  /** Reads a long element. */
  long getLong(long array, int index);

  /** Writes a long field. */
  void setLong(long object, JvmField field, long value);

  /** Writes a long element. */
  void setLong(long array, int index, long value);

  /** Reads a float field. */
  float getFloat(long object, JvmField field);

  /** Reads a float element. */
  float getFloat(long array, int index);

  /** Writes a float field. */
  void setFloat(long object, JvmField field, float value);

  /** Writes a float element. */
  void setFloat(long array, int index, float value);

  /** Reads a double field. */
  double getDouble(long object, JvmField field);

  /** Reads a double element. */
  double getDouble(long array, int index);

  /** Writes a double field. */
  void setDouble(long object, JvmField field, double value);

  /** Writes a double element. */
  void setDouble(long array, int index, double value);

  /**
   * Copies elements as {@link System#arraycopy} does, except that an element of the wrong class is
   * found before any is copied.
   */
  void copyElements(long source, int from, long destination, int to, int count);

  /** Gives {@code count} elements, from index {@code from} on, the value of the first of them. */
  void fillElements(long array, int from, int count);

  /** Returns compare-and-set, and volatile access to elements. */
  RawAtomics atomics();

  /** Returns a root for the object that belongs to no scope or thread. */
  GlobalHandle newGlobal(long object);

  /** Returns a global handle that does not keep the object alive. */
  GlobalHandle newWeakGlobal(long object);

  /** Returns the object of {@code global}, or {@link #NULL} if that was weak and is cleared. */
  long resolve(GlobalHandle global);
}
