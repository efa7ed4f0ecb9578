package io.jvmmemory.thread;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * Owns handles and releases them when it closes, as a JNI local frame does. A thread's scopes nest:
 * closing one closes those inside it.
 */
public interface HandleScope extends AutoCloseable {
  /**
   * Allocates an instance with all fields zero. This is a safepoint.
   *
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if a full collection leaves no room
   */
  Handle allocate(JvmClass type);

  /**
   * Allocates an array with all elements zero. This is a safepoint.
   *
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if a full collection leaves no room
   */
  Handle allocateArray(JvmClass arrayClass, int length);

  /**
   * Allocates a shallow copy with an identity of its own, as {@code clone} does. This is a
   * safepoint.
   */
  Handle allocateCopy(Handle original);

  /**
   * Returns the {@code Class} object that holds the statics of {@code type}; see {@link
   * RawAccess#mirror}.
   */
  Handle mirror(JvmClass type);

  /**
   * Returns the {@code java.lang.ClassLoader} object that stands for {@code loader} in the heap,
   * and keeps it from being unloaded. This is a safepoint.
   */
  Handle loaderObject(JvmClassLoader loader);

  /**
   * Allocates a {@code java.lang.String} and its array, in Latin-1 if it can be and otherwise in
   * UTF-16. This is a safepoint.
   */
  Handle newString(String text);

  /**
   * Returns the interned string with this text, as a literal does, and allocates it if there is
   * none. This is a safepoint.
   */
  Handle intern(String text);

  /**
   * Returns the interned string equal to {@code string}, as {@link String#intern} does. In the JDK
   * 6 era a new entry is a copy. The string table keeps no string alive. This is a safepoint.
   */
  Handle intern(Handle string);

  /** Returns the operations on reference objects and finalization, for handles in this scope. */
  References references();

  /** Returns a handle in this scope to the same object, so that it outlives an inner scope. */
  Handle keep(Handle handle);

  /** Returns a handle to the object that a raw reference, which must not be null, refers to. */
  Handle wrap(long reference);

  /** Returns a handle to the object of {@code global}, or null if that was weak and is cleared. */
  @Nullable Handle resolve(GlobalHandle global);

  /** Releases this scope's handles. Closing twice does nothing. */
  @Override
  void close();
}
