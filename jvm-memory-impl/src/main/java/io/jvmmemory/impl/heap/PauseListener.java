package io.jvmmemory.impl.heap;

import io.jvmmemory.heap.CollectionListener;

/** A listener of the runtime's own, which also learns where a pause of several collections ends. */
public interface PauseListener extends CollectionListener {
  /** Called while the world is still stopped, even if the collector has failed. */
  void pauseFinished();
}
