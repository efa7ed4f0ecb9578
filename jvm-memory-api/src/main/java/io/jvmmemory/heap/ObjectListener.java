package io.jvmmemory.heap;

/**
 * Hears of the allocation, each move and the death of every object that is allocated after it was
 * added. It works with any collector, and changes none of its decisions.
 *
 * <p>Moves and deaths are told as a collection ends, before any {@link CollectionListener} hears of
 * that. An object dies when the collector finds that not even a finalizer can reach it. Calls never
 * overlap. A listener may not use the runtime, and one that throws breaks it.
 */
public interface ObjectListener {
  /** Called before the program sees the new object. */
  default void allocated(ObjectRecord object) {}

  /** Called with the object at its new address. */
  default void moved(ObjectRecord object, long fromAddress) {}

  /** Called with the object at its last address, which another may have taken by now. */
  default void died(ObjectRecord object) {}
}
