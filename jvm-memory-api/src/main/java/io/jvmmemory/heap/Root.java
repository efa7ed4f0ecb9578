package io.jvmmemory.heap;

/**
 * A reference from outside the heap.
 *
 * @param kind what holds it
 * @param description which one, for people: the thread, frame and slot, or the class
 * @param object what it keeps alive
 */
public record Root(Kind kind, String description, HeapObject object) {
  /** What holds a root. */
  public enum Kind {
    /** A local variable or operand. */
    FRAME,
    /** A handle in a scope. */
    HANDLE,
    /** A global handle. */
    GLOBAL_HANDLE,
    /** A global handle that also keeps its object in place. */
    PIN,
    /**
     * A loader that is held, or in use by a frame: it keeps its classes' mirrors, and so their
     * statics.
     */
    CLASS,
    /** The queue of objects that wait for finalization. */
    FINALIZER,
    /** A reference that has been cleared in this pause, and is not yet on its queue. */
    PENDING_REFERENCE
  }
}
