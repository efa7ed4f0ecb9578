package io.jvmmemory.heap;

/**
 * Hears about collections, on the thread that runs them and while the world is stopped.
 *
 * <p>At the start and the end a listener may look at the {@link Heap}, but it may never allocate,
 * collect, or use handles, frames or raw references. A listener that throws breaks the runtime.
 */
@FunctionalInterface
public interface CollectionListener {
  /** Called before the collection changes anything. */
  default void collectionStarted(CollectionKind kind, CollectionCause cause) {}

  /** Called as each phase, such as {@code mark} or {@code compact}, begins. The heap is in flux. */
  default void phaseStarted(String phase) {}

  /** Called when the heap is whole again. */
  void collectionFinished(CollectionEvent event);
}
