package io.jvmmemory.heap;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A read-only view of an object. It is not a root, and after the next collector step it throws
 * {@link io.jvmmemory.error.StaleReferenceException} for all but its address, class and size. Views
 * of the same object are equal.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface HeapObject {
  /** Returns the address in bytes. */
  long address();

  /** Returns the class. */
  JvmClass type();

  /** Returns the size with header and padding. */
  long sizeBytes();

  /** Returns the name of the space that holds the object. */
  String space();

  /** Returns the identity hash, if it has ever been asked for. */
  OptionalInt identityHash();

  /** Returns the class whose statics this object holds, if it is a mirror. */
  Optional<JvmClass> mirroredClass();

  /** Returns the length of this array. */
  int length();

  /** Returns a primitive field: an integer's value, or the raw bits of a float or double. */
  long bits(JvmField field);

  /** Returns a primitive element: an integer's value, or the raw bits of a float or double. */
  long bits(int index);

  /** Returns what a reference field refers to. */
  @Nullable HeapObject reference(JvmField field);

  /** Returns what a reference element refers to. */
  @Nullable HeapObject reference(int index);
}
