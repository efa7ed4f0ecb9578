package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.Atomics;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAtomics;
import org.jspecify.annotations.Nullable;

/** Enters the model for each call, and leaves the work to {@link ThreadAtomics}. */
final class HandleAtomics implements Atomics {
  private final Scope scope;
  private final Handle handle;
  private final RawAtomics raw;

  HandleAtomics(Scope scope, Handle handle) {
    this.scope = scope;
    this.handle = handle;
    raw = scope.access.atomics();
  }

  @Override
  public int getInt(int index) {
    return scope.entered(() -> raw.getInt(self(), index));
  }

  @Override
  public void setInt(int index, int value) {
    entered(() -> raw.setInt(self(), index, value));
  }

  @Override
  public boolean compareAndSetInt(JvmField field, int expected, int value) {
    return scope.entered(() -> raw.compareAndSetInt(self(), field, expected, value));
  }

  @Override
  public boolean compareAndSetInt(int index, int expected, int value) {
    return scope.entered(() -> raw.compareAndSetInt(self(), index, expected, value));
  }

  @Override
  public long getLong(int index) {
    return scope.entered(() -> raw.getLong(self(), index));
  }

  @Override
  public void setLong(int index, long value) {
    entered(() -> raw.setLong(self(), index, value));
  }

  @Override
  public boolean compareAndSetLong(JvmField field, long expected, long value) {
    return scope.entered(() -> raw.compareAndSetLong(self(), field, expected, value));
  }

  @Override
  public boolean compareAndSetLong(int index, long expected, long value) {
    return scope.entered(() -> raw.compareAndSetLong(self(), index, expected, value));
  }

  @Override
  public @Nullable Handle get(int index) {
    scope.access.enter();
    try {
      return scope.scopes.handleTo(raw.getReference(self(), index));
    } finally {
      scope.access.exit();
    }
  }

  @Override
  public void set(int index, @Nullable Handle value) {
    entered(() -> raw.setReference(self(), index, referenceOf(value)));
  }

  @Override
  public boolean compareAndSet(JvmField field, @Nullable Handle expected, @Nullable Handle value) {
    return scope.entered(
        () -> raw.compareAndSetReference(self(), field, referenceOf(expected), referenceOf(value)));
  }

  @Override
  public boolean compareAndSet(int index, @Nullable Handle expected, @Nullable Handle value) {
    return scope.entered(
        () -> raw.compareAndSetReference(self(), index, referenceOf(expected), referenceOf(value)));
  }

  private void entered(Runnable store) {
    scope.entered(
        () -> {
          store.run();
          return handle;
        });
  }

  private long self() {
    return referenceOf(handle);
  }

  private long referenceOf(@Nullable Handle other) {
    return scope.scopes.referenceOf(other);
  }
}
