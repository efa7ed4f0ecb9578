package io.jvmmemory.impl.thread;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.impl.classes.RuntimeMethodArea;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.References;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one scope's handles. A handle is only an index here, so the host can often elide
 * it.
 */
final class Scope implements HandleScope {
  static final int NO_ENTRY = -1;
  private static final int[] CLOSED = {};

  final Scopes scopes;
  final ThreadAccess access;
  private final @Nullable Scope outer;

  /** An object, or in a released entry the complement of the next such entry plus one. */
  private int[] entries;

  private int size;
  private int firstFree = NO_ENTRY;

  Scope(Scopes scopes, @Nullable Scope outer, int[] entries) {
    this.scopes = scopes;
    this.access = scopes.access;
    this.outer = outer;
    this.entries = entries;
  }

  @Override
  public Handle allocate(JvmClass type) {
    enter();
    try {
      return add(access.allocate(type));
    } finally {
      access.exit();
    }
  }

  @Override
  public Handle allocateArray(JvmClass arrayClass, int length) {
    enter();
    try {
      return add(access.allocateArray(arrayClass, length));
    } finally {
      access.exit();
    }
  }

  @Override
  public Handle allocateCopy(Handle original) {
    return adding(() -> access.allocateCopy(scopes.referenceOf(original)));
  }

  @Override
  public Handle mirror(JvmClass type) {
    return adding(() -> access.mirror(type));
  }

  @Override
  public Handle keep(Handle handle) {
    return adding(() -> scopes.referenceOf(handle));
  }

  @Override
  public Handle wrap(long reference) {
    access.checkActive();
    return adding(() -> reference);
  }

  @Override
  public @Nullable Handle resolve(GlobalHandle global) {
    return addingIfAny(() -> access.resolve(global));
  }

  @Override
  public Handle loaderObject(JvmClassLoader loader) {
    RuntimeMethodArea methodArea = access.threads.core.methodArea();
    return adding(() -> access.reference(methodArea.mirrors().objectOf(methodArea.own(loader))));
  }

  @Override
  public Handle newString(String text) {
    return adding(() -> access.newString(text));
  }

  @Override
  public Handle intern(String text) {
    return adding(() -> access.intern(text));
  }

  @Override
  public Handle intern(Handle string) {
    return adding(() -> access.intern(scopes.referenceOf(string)));
  }

  @Override
  public References references() {
    return new ScopedReferences(this);
  }

  @Override
  public void close() {
    if (entries != CLOSED && !access.isEnded()) {
      access.threads.core.safepoints().releasing(this::closeInside);
    }
  }

  private void closeInside() {
    access.enter();
    scopes.close(this);
    access.exit();
  }

  /**
   * Enters the model, and returns a handle for the raw reference that {@code reference} comes up
   * with.
   */
  Handle adding(LongSupplier reference) {
    return entered(() -> add(reference.getAsLong()));
  }

  @Nullable Handle addingIfAny(LongSupplier reference) {
    enter();
    try {
      long found = reference.getAsLong();
      return found == RawAccess.NULL ? null : add(found);
    } finally {
      access.exit();
    }
  }

  /** For calls that are not worth keeping free of host allocation. */
  <T> T entered(Supplier<T> call) {
    enter();
    try {
      return call.get();
    } finally {
      access.exit();
    }
  }

  private void enter() {
    checkOpen();
    access.enter();
  }

  private void checkOpen() {
    if (entries == CLOSED) {
      throw new ReleasedHandleException(
          "The handle scope is closed: keep() a handle in an outer scope to use it longer");
    }
  }

  LocalHandle add(long reference) {
    int object = access.address(reference);
    int index = firstFree;
    if (index != NO_ENTRY) {
      firstFree = ~entries[index] - 1;
    } else {
      if (size == entries.length) {
        entries = Arrays.copyOf(entries, 2 * size);
      }
      index = size++;
    }
    entries[index] = object;
    return new LocalHandle(this, index);
  }

  int get(int index) {
    // This is the array's own bounds check, so the host's compiler makes it only once.
    if (index < 0 || index >= entries.length) {
      throw released(index);
    }
    return entries[index];
  }

  private ReleasedHandleException released(int index) {
    if (index != NO_ENTRY) {
      checkOpen();
    }
    return new ReleasedHandleException("The handle has been released");
  }

  void release(int index) {
    entries[index] = ~(firstFree + 1);
    firstFree = index;
  }

  @Nullable Scope outer() {
    return outer;
  }

  /** Marks this scope closed, and gives up its entries. */
  int[] discard() {
    int[] discarded = entries;
    entries = CLOSED;
    size = 0;
    return discarded;
  }

  void update(int lowest, IntUnaryOperator newValue) {
    int threshold = Math.max(1, lowest);
    for (int i = 0; i < size; i++) {
      if (entries[i] >= threshold) {
        entries[i] = newValue.applyAsInt(entries[i]);
      }
    }
  }
}
