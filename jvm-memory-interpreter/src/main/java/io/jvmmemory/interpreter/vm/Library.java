package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.JvmMethod;
import org.jspecify.annotations.Nullable;

/** The native methods of one subject. It is asked once for each method, when that is first run. */
public interface Library {
  /**
   * Returns the body of {@code method}, or null if it has none for it. It may replace the bytecode
   * of a method of the boot loader.
   *
   * @param name the names of the class and the method, as in {@code java.lang.Object.hashCode}
   */
  @Nullable Native find(String name, JvmMethod method);

  /** Returns the body of a signature polymorphic method for calls with this descriptor, or null. */
  default @Nullable Native findPolymorphic(JvmMethod method, String descriptor) {
    return null;
  }
}
