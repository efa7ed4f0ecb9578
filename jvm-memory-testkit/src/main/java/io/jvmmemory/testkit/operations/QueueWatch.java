package io.jvmmemory.testkit.operations;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.Root;
import io.jvmmemory.testkit.model.Lifecycles;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.ReferenceRule;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows cleared references onto their queues. That happens after the last collection of a pause,
 * in an order that the runtime chooses, and the queue may be garbage from then on.
 */
final class QueueWatch {
  private final Heap heap;
  private final Lifecycles lifecycles;

  /** The pending references of each queue, by views that last until the next collection starts. */
  private final Map<HeapObject, Map<HeapObject, ModelObject>> batches = new LinkedHashMap<>();

  QueueWatch(Heap heap, Lifecycles lifecycles) {
    this.heap = heap;
    this.lifecycles = lifecycles;
  }

  /** Notes the references that are pending as a collection ends. */
  void collectionFinished() {
    batches.clear();
    if (lifecycles.pending().isEmpty()) {
      return;
    }
    for (Root root : heap.roots()) {
      if (root.kind() == Root.Kind.PENDING_REFERENCE) {
        HeapObject view = root.object();
        batches
            .computeIfAbsent(requireNonNull(read(view, "queue")), unused -> new HashMap<>())
            .put(view, requireNonNull(lifecycles.findReference(view.identityHash())));
      }
    }
  }

  /** Returns whether a pause has ended and queued references since the last look. */
  boolean catchUp() {
    if (batches.isEmpty()) {
      return false;
    }
    HeapObject any = batches.values().iterator().next().keySet().iterator().next();
    if (read(any, "queue") != null) {
      return false;
    }
    batches.forEach(this::enqueue);
    batches.clear();
    return true;
  }

  /** Checks, outside a pause, that every cleared reference is on its queue. */
  void expectAllQueued() {
    if (!batches.isEmpty() && !catchUp()) {
      throw notQueued(lifecycles.pending().get(0));
    }
  }

  private void enqueue(HeapObject queue, Map<HeapObject, ModelObject> batch) {
    Deque<ModelObject> order = new ArrayDeque<>();
    for (HeapObject view = read(queue, "head"); !batch.isEmpty(); view = read(view, "next")) {
      if (view == null || !batch.containsKey(view)) {
        throw notQueued(batch.values().iterator().next());
      }
      order.push(requireNonNull(batch.remove(view)));
    }
    order.forEach(lifecycles::enqueue);
  }

  private static @Nullable HeapObject read(HeapObject object, String field) {
    return object.reference(object.type().field(field));
  }

  private static Violation notQueued(ModelObject reference) {
    return new Violation(
        ReferenceRule.CLEARED_IS_QUEUED.name(), reference + " is not on its queue after the pause");
  }
}
