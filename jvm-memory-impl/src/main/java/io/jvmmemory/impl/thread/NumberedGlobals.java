package io.jvmmemory.impl.thread;

import static com.google.common.base.Preconditions.checkState;

import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.impl.heap.Barriers;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.impl.roots.Roots;
import io.jvmmemory.thread.GlobalTable;
import org.jspecify.annotations.Nullable;

/** A table of global handles. It takes no lock, since one thread has it, and only while active. */
final class NumberedGlobals implements GlobalTable {
  private final RuntimeThread thread;
  private final ThreadAccess access;
  private final Roots roots;
  private final Barriers barriers;
  private final RootTable table;

  /** Null if the table is weak. */
  private final @Nullable RootSource asRoots;

  private boolean closed;

  /** The caller has the runtime's lock. */
  NumberedGlobals(RuntimeThread thread, boolean weak) {
    this.thread = thread;
    access = thread.raw();
    roots = access.threads.core.roots();
    barriers = access.threads.core.barriers();
    table = weak ? roots.newWeakTable() : new RootTable();
    asRoots = weak ? null : GlobalHandles.asRoots(table);
    if (asRoots != null) {
      roots.add(asRoots);
    }
  }

  @Override
  public int add(long object) {
    int address = access.address(object);
    checkState(!closed, "The global table is closed");
    return table.addAlone(address);
  }

  @Override
  public long get(int number) {
    int object = entry(number);
    return access.nullableReference(asRoots == null ? barriers.weaklyLoaded(object) : object);
  }

  @Override
  public boolean isCleared(int number) {
    return entry(number) == 0;
  }

  @Override
  public void remove(int number) {
    entry(number);
    table.removeAlone(number);
  }

  private int entry(int number) {
    access.checkActive();
    if (!table.has(number)) {
      throw new ReleasedHandleException(
          closed ? "The global table is closed" : "The global table has no entry " + number);
    }
    return table.get(number);
  }

  @Override
  public void close() {
    if (!closed) {
      thread.close(this);
    }
  }

  /** The caller has the runtime's lock. */
  void release() {
    closed = true;
    table.clear();
    if (asRoots == null) {
      roots.removeWeakTable(table);
    } else {
      roots.remove(asRoots);
    }
  }
}
