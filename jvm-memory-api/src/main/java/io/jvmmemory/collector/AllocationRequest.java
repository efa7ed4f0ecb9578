package io.jvmmemory.collector;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.thread.JvmThread;

/** A thread's need for room for one object. It is valid only during the call that receives it. */
public interface AllocationRequest {
  /** How hard the runtime has tried. */
  enum Attempt {
    /** Nothing has been collected for this request. */
    FIRST,
    /** The collector has just collected for it. */
    AFTER_COLLECTION,
    /** The last-resort collection has run: declining now means out of memory. */
    LAST
  }

  /** Returns the size of the object. */
  int words();

  /**
   * Returns how many words beyond the object the thread would like as its next allocation buffer
   * (TLAB), in a space of {@code capacityWords}: HotSpot's 2%, shared among the threads that
   * allocate. It is 0 when the thread wants no buffer.
   */
  int bufferWords(int capacityWords);

  /** Returns whether more than {@link #words} may be granted. */
  boolean wantsBuffer();

  /** Returns how hard the runtime has tried. */
  Attempt attempt();

  /** Returns the class of the object. */
  JvmClass type();

  /** Returns the thread that allocates. */
  JvmThread thread();

  /**
   * Gives the thread the words from {@code start} to {@code end}. The object goes at the start, and
   * any rest becomes the thread's buffer. The runtime zeroes them.
   */
  void grant(int start, int end);
}
