package io.jvmmemory.impl.heap;

import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.thread.JvmThread;
import java.util.List;
import java.util.function.Consumer;

/** The thread that a {@link Mutator} works for. */
public interface MutatorThread extends JvmThread, RootSource {
  /** Tells the thread whether its frames may be used, so that they need no check of their own. */
  void setActive(boolean active);

  /** Returns the object that stands for this thread, or 0. The world is stopped. */
  int boundObject();

  /** Returns the frames, innermost first. The world is stopped. */
  List<FrameRoots> frameRoots();

  /** Visits the class of each frame. */
  void forEachClassOfFrames(Consumer<RuntimeClass> visitor);
}
