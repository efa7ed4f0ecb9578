package io.jvmmemory.impl.thread;

import io.jvmmemory.error.ForeignObjectException;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The open handle scopes of one thread. */
final class Scopes implements RootSource {
  private static final int INITIAL_CAPACITY = 16;
  private static final int MAX_SPARE_CAPACITY = 4096;

  final ThreadAccess access;
  private final String threadName;
  private @Nullable Scope innermost;

  /** The entries of the last scope to close, for the next to reuse. */
  private int @Nullable [] spare;

  Scopes(String threadName, ThreadAccess access) {
    this.threadName = threadName;
    this.access = access;
  }

  Scope open() {
    access.enter();
    try {
      Scope scope = new Scope(this, innermost, spare != null ? spare : new int[INITIAL_CAPACITY]);
      spare = null;
      innermost = scope;
      return scope;
    } finally {
      access.exit();
    }
  }

  /** Closes {@code scope}, which is open, and those inside it. */
  void close(Scope scope) {
    while (innermost != scope.outer()) {
      closeInnermost();
    }
  }

  void closeAll() {
    while (innermost != null) {
      closeInnermost();
    }
  }

  private void closeInnermost() {
    Scope scope = innermost();
    int[] entries = scope.discard();
    if (entries.length <= MAX_SPARE_CAPACITY) {
      spare = entries;
    }
    innermost = scope.outer();
  }

  Scope innermost() {
    if (innermost == null) {
      throw new IllegalStateException(
          "Thread \"" + threadName + "\" has no scope for a handle: call openScope()");
    }
    return innermost;
  }

  /** Returns a handle in the innermost scope, or null for a null reference. */
  @Nullable Handle handleTo(long reference) {
    return reference == RawAccess.NULL ? null : innermost().add(reference);
  }

  /** Returns a raw reference of this thread for a handle of any thread that it may use. */
  long referenceOf(@Nullable Handle handle) {
    if (handle == null) {
      return RawAccess.NULL;
    }
    LocalHandle local = (LocalHandle) handle;
    ThreadAccess owner = local.access();
    if (owner != access) {
      if (owner.threads != access.threads) {
        throw new ForeignObjectException("The handle belongs to another model JVM");
      }
      if (access.threads.core.safepoints().isShared()) {
        throw new ForeignObjectException(
            "In a shared JVM a handle belongs to its thread: pass a global handle to another");
      }
    }
    return access.reference(local.object());
  }

  @Override
  public void update(int lowest, IntUnaryOperator newValue) {
    for (Scope scope = innermost; scope != null; scope = scope.outer()) {
      scope.update(lowest, newValue);
    }
  }

  @Override
  public void describe(Sink sink) {
    update(
        0,
        object -> {
          sink.accept(Root.Kind.HANDLE, () -> "handle of thread \"" + threadName + "\"", object);
          return object;
        });
  }
}
