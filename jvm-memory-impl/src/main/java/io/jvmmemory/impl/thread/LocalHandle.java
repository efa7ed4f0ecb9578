package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ForeignObjectException;
import io.jvmmemory.impl.classes.Foreign;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Primitives;
import io.jvmmemory.thread.Atomics;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import org.jspecify.annotations.Nullable;

/**
 * A handle. Each call enters the model, makes a raw reference, and leaves the work to raw access.
 */
public final class LocalHandle implements Handle {
  private final Scope scope;
  private final ThreadAccess access;
  private int entry;

  LocalHandle(Scope scope, int entry) {
    this.scope = scope;
    this.access = scope.access;
    this.entry = entry;
  }

  /**
   * Returns the object of {@code handle}, which must be of this runtime. The caller is inside it.
   */
  public static int objectOf(Handle handle, HeapCore core) {
    if (!(handle instanceof LocalHandle local)) {
      throw Foreign.refusal(handle, Handle.class);
    }
    if (local.access.threads.core != core) {
      throw new ForeignObjectException("The handle belongs to another model JVM");
    }
    return local.object();
  }

  int object() {
    return scope.get(entry);
  }

  ThreadAccess access() {
    return access;
  }

  private long self() {
    return access.reference(object());
  }

  @Override
  public JvmClass type() {
    return scope.entered(() -> access.typeOf(self()));
  }

  @Override
  public long sizeBytes() {
    return scope.entered(
        () -> (long) access.threads.core.memory().sizeOf(object()) * Memory.WORD_BYTES);
  }

  @Override
  public long address() {
    return scope.entered(() -> Primitives.at(object(), 0));
  }

  @Override
  public int identityHash() {
    return scope.entered(() -> access.identityHash(self()));
  }

  @Override
  public boolean isSameObject(@Nullable Handle other) {
    return scope.entered(() -> self() == scope.scopes.referenceOf(other));
  }

  @Override
  public String readString() {
    return scope.entered(() -> access.readString(self()));
  }

  @Override
  public Atomics atomics() {
    return new HandleAtomics(scope, this);
  }

  @Override
  public GlobalHandle newGlobal() {
    return scope.entered(() -> access.newGlobal(self()));
  }

  @Override
  public GlobalHandle newWeakGlobal() {
    return scope.entered(() -> access.newWeakGlobal(self()));
  }

  @Override
  public GlobalHandle pin() {
    return scope.entered(() -> access.threads.globals.newPin(object()));
  }

  @Override
  public long raw() {
    access.checkActive();
    return self();
  }

  @Override
  public int length() {
    access.enter();
    try {
      return access.length(self());
    } finally {
      access.exit();
    }
  }

  @Override
  public @Nullable Handle get(JvmField field) {
    access.enter();
    try {
      return scope.scopes.handleTo(access.getReference(self(), field));
    } finally {
      access.exit();
    }
  }

  @Override
  public @Nullable Handle get(int index) {
    access.enter();
    try {
      return scope.scopes.handleTo(access.getReference(self(), index));
    } finally {
      access.exit();
    }
  }

  @Override
  public void set(JvmField field, @Nullable Handle value) {
    access.enter();
    try {
      access.setReference(self(), field, scope.scopes.referenceOf(value));
    } finally {
      access.exit();
    }
  }

  @Override
  public void set(int index, @Nullable Handle value) {
    access.enter();
    try {
      access.setReference(self(), index, scope.scopes.referenceOf(value));
    } finally {
      access.exit();
    }
  }

  @Override
  public int getInt(JvmField field) {
    access.enter();
    try {
      return access.getInt(self(), field);
    } finally {
      access.exit();
    }
  }

  @Override
  public int getInt(int index) {
    access.enter();
    try {
      return access.getInt(self(), index);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setInt(JvmField field, int value) {
    access.enter();
    try {
      access.setInt(self(), field, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setInt(int index, int value) {
    access.enter();
    try {
      access.setInt(self(), index, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public long getLong(JvmField field) {
    access.enter();
    try {
      return access.getLong(self(), field);
    } finally {
      access.exit();
    }
  }

  @Override
  public long getLong(int index) {
    access.enter();
    try {
      return access.getLong(self(), index);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setLong(JvmField field, long value) {
    access.enter();
    try {
      access.setLong(self(), field, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setLong(int index, long value) {
    access.enter();
    try {
      access.setLong(self(), index, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public float getFloat(JvmField field) {
    access.enter();
    try {
      return access.getFloat(self(), field);
    } finally {
      access.exit();
    }
  }

  @Override
  public float getFloat(int index) {
    access.enter();
    try {
      return access.getFloat(self(), index);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setFloat(JvmField field, float value) {
    access.enter();
    try {
      access.setFloat(self(), field, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setFloat(int index, float value) {
    access.enter();
    try {
      access.setFloat(self(), index, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public double getDouble(JvmField field) {
    access.enter();
    try {
      return access.getDouble(self(), field);
    } finally {
      access.exit();
    }
  }

  @Override
  public double getDouble(int index) {
    access.enter();
    try {
      return access.getDouble(self(), index);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setDouble(JvmField field, double value) {
    access.enter();
    try {
      access.setDouble(self(), field, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public void setDouble(int index, double value) {
    access.enter();
    try {
      access.setDouble(self(), index, value);
    } finally {
      access.exit();
    }
  }

  @Override
  public void copyElements(int from, Handle destination, int to, int count) {
    access.enter();
    try {
      access.copyElements(self(), from, scope.scopes.referenceOf(destination), to, count);
    } finally {
      access.exit();
    }
  }

  @Override
  public void fillElements(int from, int count) {
    access.enter();
    try {
      access.fillElements(self(), from, count);
    } finally {
      access.exit();
    }
  }

  @Override
  public void release() {
    access.enter();
    try {
      object();
      scope.release(entry);
      entry = Scope.NO_ENTRY;
    } finally {
      access.exit();
    }
  }

  @Override
  public String toString() {
    try {
      return type() + "@0x" + Long.toHexString(address());
    } catch (IllegalStateException e) {
      return "unusable handle (" + e.getMessage() + ")";
    }
  }
}
