package io.jvmmemory.lab.trace;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The objects that the roots lead to now, for a collector whose survivors may include garbage. */
final class Reachable {
  private final JvmThread thread;

  /** By address, in units of the objects' alignment. */
  private final BitSet found = new BitSet();

  Reachable(Heap heap, JvmThread thread) {
    this.thread = thread;
    Deque<HeapObject> pending = new ArrayDeque<>();
    heap.roots().forEach(root -> find(root.object(), pending));
    while (!pending.isEmpty()) {
      HeapObject object = pending.pop();
      JvmClass type = object.type();
      if (type.elementType().equals(Optional.of(ValueType.REFERENCE))) {
        for (int i = 0; i < object.length(); i++) {
          find(object.reference(i), pending);
        }
      }
      for (JvmField field : type.instanceFields()) {
        if (field.type() == ValueType.REFERENCE) {
          find(object.reference(field), pending);
        }
      }
    }
  }

  /** Takes a raw reference. */
  boolean contains(long object) {
    try (HandleScope scope = thread.openScope()) {
      return found.get(bitOf(scope.wrap(object).address()));
    }
  }

  private void find(@Nullable HeapObject object, Deque<HeapObject> pending) {
    if (object != null && !found.get(bitOf(object.address()))) {
      found.set(bitOf(object.address()));
      pending.push(object);
    }
  }

  private static int bitOf(long address) {
    return (int) (address / Long.BYTES);
  }
}
