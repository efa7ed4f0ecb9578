package io.jvmmemory.thread;

/**
 * A model thread: a stack, handle scopes and an allocation buffer. One host thread may drive many
 * of them, but only one host thread at a time may use each.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface JvmThread extends AutoCloseable {
  /** Returns the name. */
  String name();

  /** Opens a scope for handles, inside those that this thread already has open. */
  HandleScope openScope();

  /** Opens a table whose entries keep their objects alive. This is a safepoint. */
  GlobalTable openGlobalTable();

  /** Opens a table whose entries are cleared as weak global handles are. This is a safepoint. */
  GlobalTable openWeakGlobalTable();

  /** Returns the stack of frames. */
  ThreadStack stack();

  /** Returns this thread's access to the heap through raw references. */
  RawAccess raw();

  /**
   * Makes raw references and frames usable in a shared runtime until the result is closed.
   * Meanwhile a collection waits for this host thread to reach a safepoint, so do not block.
   * Entries nest. In a runtime that is not shared they are allowed but not needed.
   */
  Entry enter();

  /**
   * Says which object, usually a {@code java.lang.Thread}, stands for this thread in a {@linkplain
   * io.jvmmemory.heap.Heap#dump heap dump}. It takes a raw reference, and keeps nothing alive.
   */
  void bindObject(long object);

  /** Offers a safepoint. Call it in long loops that do not allocate. */
  void poll();

  /** Ends the thread: its frames and handles stop being roots. Closing twice does nothing. */
  @Override
  void close();

  /** A stretch of time that a host thread spends inside the model. */
  interface Entry extends AutoCloseable {
    /** Leaves the model. */
    @Override
    void close();
  }

  /** Returns this thread's part in initializing classes. */
  ClassInitialization initialization();
}
