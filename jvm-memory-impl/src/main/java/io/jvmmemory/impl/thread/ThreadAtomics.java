package io.jvmmemory.impl.thread;

import static io.jvmmemory.classes.ValueType.INT;
import static io.jvmmemory.classes.ValueType.LONG;
import static io.jvmmemory.classes.ValueType.REFERENCE;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.impl.classes.ArrayClass;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.RuntimeField;
import io.jvmmemory.impl.heap.Barriers;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Volatiles;
import io.jvmmemory.thread.RawAtomics;

/** One thread's volatile access to elements, and its compare-and-set. */
final class ThreadAtomics implements RawAtomics {
  private final ThreadAccess access;
  private final CheckedAccess checked;
  private final ClassTable classes;
  private final Volatiles volatiles;
  private final Barriers barriers;

  ThreadAtomics(ThreadAccess access, CheckedAccess checked, HeapCore core) {
    this.access = access;
    this.checked = checked;
    classes = core.classes();
    volatiles = core.volatiles();
    barriers = core.barriers();
  }

  @Override
  public int getInt(long array, int index) {
    return (int) load(array, index, INT);
  }

  @Override
  public void setInt(long array, int index, int value) {
    store(array, index, INT, value);
  }

  @Override
  public boolean compareAndSetInt(long object, JvmField field, int expected, int value) {
    return compareAndSet(object, field, INT, expected, value);
  }

  @Override
  public boolean compareAndSetInt(long array, int index, int expected, int value) {
    return compareAndSet(array, index, INT, expected, value);
  }

  @Override
  public long getLong(long array, int index) {
    return load(array, index, LONG);
  }

  @Override
  public void setLong(long array, int index, long value) {
    store(array, index, LONG, value);
  }

  @Override
  public boolean compareAndSetLong(long object, JvmField field, long expected, long value) {
    return compareAndSet(object, field, LONG, expected, value);
  }

  @Override
  public boolean compareAndSetLong(long array, int index, long expected, long value) {
    return compareAndSet(array, index, LONG, expected, value);
  }

  @Override
  public long getReference(long array, int index) {
    return access.nullableReference((int) load(array, index, REFERENCE));
  }

  @Override
  public void setReference(long array, int index, long value) {
    int holder = access.address(array);
    int target = access.nullableAddress(value);
    barriers.storeVolatile(holder, slotFor(holder, index, target), target);
  }

  @Override
  public boolean compareAndSetReference(long object, JvmField field, long expected, long value) {
    int holder = access.address(object);
    int old = access.nullableAddress(expected);
    int target = access.nullableAddress(value);
    return barriers.compareAndSet(
        holder, checked.slotFor(holder, RuntimeField.of(field), target), old, target);
  }

  @Override
  public boolean compareAndSetReference(long array, int index, long expected, long value) {
    int holder = access.address(array);
    int old = access.nullableAddress(expected);
    int target = access.nullableAddress(value);
    return barriers.compareAndSet(holder, slotFor(holder, index, target), old, target);
  }

  private long load(long array, int index, ValueType as) {
    int object = access.address(array);
    ArrayClass type = classes.arrayClassOf(object);
    return volatiles.load(checked.elementAt(object, type, index, as), type.element());
  }

  private void store(long array, int index, ValueType as, long value) {
    int object = access.address(array);
    ArrayClass type = classes.arrayClassOf(object);
    volatiles.store(checked.elementAt(object, type, index, as), type.element(), value);
  }

  private boolean compareAndSet(
      long object, JvmField field, ValueType as, long expected, long value) {
    return volatiles.compareAndSet(
        checked.fieldAt(access.address(object), RuntimeField.of(field), as),
        field.type(),
        expected,
        value);
  }

  private boolean compareAndSet(long array, int index, ValueType as, long expected, long value) {
    int object = access.address(array);
    ArrayClass type = classes.arrayClassOf(object);
    return volatiles.compareAndSet(
        checked.elementAt(object, type, index, as), type.element(), expected, value);
  }

  /** Returns the slot of an element, if that can hold {@code target}. */
  private int slotFor(int array, int index, int target) {
    long address = checked.elementAt(array, classes.arrayClassOf(array), index, REFERENCE);
    if (target != 0) {
      checked.checkElement(checked.componentOf(array), target);
    }
    return (int) (address / Memory.WORD_BYTES);
  }
}
