package io.jvmmemory.classes;

import io.jvmmemory.error.LinkageException;

/**
 * Where a run-time constant pool keeps an object, for exactly as long as its class is loaded. Read
 * it with {@link io.jvmmemory.thread.RawAccess#getConstant}, which resolves strings and classes by
 * itself. The other constants and call sites take Java code to resolve, so an engine does that, and
 * stores the outcome with {@link io.jvmmemory.thread.RawAccess#bindConstant} or {@link #fail}. The
 * first outcome stands.
 *
 * <p>Only the runtime implements this interface, and it accepts no other implementation.
 */
public interface ConstantSlot {
  /** Returns the pool that this slot belongs to. */
  RuntimeConstantPool pool();

  /** Returns the entry that this slot resolves. */
  Constant symbol();

  /** Returns whether the slot has an outcome: an object, null or a failure. */
  boolean isSettled();

  /**
   * Records that resolution failed, unless the slot is settled. Reading it then throws the same.
   */
  void fail(LinkageException failure);
}
