package io.jvmmemory.metadata;

import io.jvmmemory.classes.JvmMethod;
import org.jspecify.annotations.Nullable;

/**
 * Where an execution engine keeps its compiled form of each method. That form is any host object,
 * with a size that the engine states. It is freed when the method's class is unloaded, and does not
 * keep the class alive. No operation here is a safepoint.
 */
public interface CodeCache {
  /**
   * Makes {@code code} the compiled form of {@code method}, in place of any other.
   *
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if the total would exceed {@link #maxBytes}.
   *     The cache is then unchanged.
   */
  void install(JvmMethod method, Object code, long bytes);

  /** Returns the compiled form of {@code method}, or null if it has none. This takes no lock. */
  @Nullable Object find(JvmMethod method);

  /** Frees the compiled form of {@code method}, if it has one. */
  void remove(JvmMethod method);

  /** Returns the total size of the installed code. */
  long usedBytes();

  /** Returns {@code ReservedCodeCacheSize}. */
  long maxBytes();
}
