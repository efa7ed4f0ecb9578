package io.jvmmemory.collector;

/** The collector's half of a search for live objects: what to do with one that is reachable. */
public interface Tracer {
  /**
   * Keeps {@code object} alive, and returns its address from now on. Its slots can wait for {@link
   * #drain}. The object is never null. It may have been traced before, be such a result, or lie in
   * a part of the heap that is not being collected.
   */
  int trace(int object);

  /**
   * Notes that {@code object} must keep its address. Every pinned object is announced before any
   * root is traced, and is then traced as a root. Only a {@linkplain Capability#PINNING pinning}
   * collector need care.
   */
  default void pin(int object) {}

  /** Traces everything reachable from the objects traced so far. */
  void drain();

  /**
   * Returns the address from now on of an object that has been traced or is not being collected,
   * and 0 for any other. It is asked only when the tracer is drained.
   */
  int survivorOf(int object);

  /**
   * Returns an address below which nothing is being collected, so that roots there can be skipped.
   */
  default int lowestCollected() {
    return 0;
  }
}
