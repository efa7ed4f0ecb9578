package io.jvmmemory.impl.heap;

import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.thread.JvmThread;

/** The thread that a {@link Mutator} works for. */
public interface MutatorThread extends JvmThread, RootSource {
  /** Tells the thread whether its frames may be used, so that they need no check of their own. */
  void setActive(boolean active);
}
