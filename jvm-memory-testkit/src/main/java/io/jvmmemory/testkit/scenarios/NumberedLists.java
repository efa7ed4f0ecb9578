package io.jvmmemory.testkit.scenarios;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import org.jspecify.annotations.Nullable;

/** Makes linked lists whose nodes are numbered, and checks that they are still whole. */
final class NumberedLists {
  private final Heap heap;
  private final JvmClass node;
  private final JvmClass array;
  private final JvmField next;
  private final JvmField number;

  NumberedLists(Jvm jvm) {
    heap = jvm.heap();
    node =
        jvm.methodArea()
            .define(ClassDefinition.named("Node").field("next", "LNode;").field("number", "I"));
    array = jvm.methodArea().load("[LNode;");
    next = node.field("next");
    number = node.field("number");
  }

  Handle newArray(HandleScope scope, int length) {
    return scope.allocateArray(array, length);
  }

  /** Returns the head of a new list whose numbers count up from {@code first}. */
  Handle newList(HandleScope scope, int first, int length) {
    Handle head = scope.allocate(node);
    head.setInt(number, first + length - 1);
    for (int i = length - 2; i >= 0; i--) {
      Handle rest = head;
      head = scope.allocate(node);
      head.setInt(number, first + i);
      head.set(next, rest);
      rest.release();
    }
    return head;
  }

  void setNext(Handle holder, Handle value) {
    holder.set(next, value);
  }

  /** Checks that {@code list}, which it releases, is as {@link #newList} made it. */
  void check(@Nullable Handle list, int first, int length) {
    int count = 0;
    Handle at = list;
    for (; at != null && count < length && at.getInt(number) == first + count; count++) {
      Handle previous = at;
      at = previous.get(next);
      previous.release();
    }
    if (at != null || count < length) {
      throw new Violation(
          Transition.SAFETY,
          "a list of "
              + length
              + " nodes is intact for "
              + count
              + ", and then has "
              + at
              + ", after "
              + heap.statistics().collections()
              + " collections");
    }
  }
}
