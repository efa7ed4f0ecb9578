package io.jvmmemory.classes;

/** How far a class has come on the way to use (JVMS 5.3 to 5.5). */
public enum ClassState {
  /** Derived and laid out, with its statics at their defaults. */
  LOADED,
  /** {@linkplain JvmClass#link Linked}, as are all its supertypes. */
  LINKED,
  /** Some thread is running its initializer, or those of its supertypes. */
  BEING_INITIALIZED,
  /** Ready for use. An array class is so from the start. */
  INITIALIZED,
  /** Its initialization failed, and is never tried again. */
  ERRONEOUS
}
