package io.jvmmemory.collector;

/**
 * Sees reference stores to fields, statics and elements before they happen, those of array copies,
 * clones and each successful compare-and-set included. It must not allocate in the model or
 * collect.
 */
@FunctionalInterface
public interface WriteBarrier {
  /** Called before {@code slot} of {@code holder} changes; either value may be 0. */
  void beforeStore(int holder, int slot, int oldValue, int newValue);

  /**
   * Called before {@code count} slots of the array {@code holder}, from {@code slot} on, take the
   * values now at {@code source}. The ranges may overlap.
   */
  default void beforeCopy(Memory memory, int holder, int slot, int source, int count) {
    for (int i = 0; i < count; i++) {
      beforeStore(holder, slot + i, memory.load(slot + i), memory.load(source + i));
    }
  }

  /**
   * Returns whether several host threads may be in this barrier, and in the collector's allocation,
   * at once. If not, a shared runtime makes each barrier and its store one atomic step. If so, it
   * may see an old value that another thread has just replaced, and it sees a compare-and-set just
   * after that has succeeded, before any safepoint.
   */
  default boolean isThreadSafe() {
    return false;
  }
}
