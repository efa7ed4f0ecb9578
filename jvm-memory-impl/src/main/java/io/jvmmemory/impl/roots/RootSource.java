package io.jvmmemory.impl.roots;

import io.jvmmemory.heap.Root;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** Something outside the heap that keeps objects alive. */
public interface RootSource {
  /**
   * Replaces each root that is not null by its new value. Roots below {@code lowest} may be
   * skipped.
   */
  void update(int lowest, IntUnaryOperator newValue);

  /** Names each root that is not null. */
  void describe(Sink sink);

  /** Receives roots with their names. */
  @FunctionalInterface
  interface Sink {
    /** Receives one root. The description can be had only until the roots next change. */
    void accept(Root.Kind kind, Supplier<String> description, int object);
  }
}
