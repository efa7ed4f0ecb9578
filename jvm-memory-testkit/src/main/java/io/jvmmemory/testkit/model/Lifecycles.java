package io.jvmmemory.testkit.model;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The reference objects and finalizable objects that a collection may still act on. */
public final class Lifecycles {
  /** An object in the finalizer queue, with the number of the collection that put it there. */
  record Waiting(ModelObject object, long since) {}

  final List<ModelObject> references = new ArrayList<>();
  final List<ModelObject> pending = new ArrayList<>();
  final List<ModelObject> unfinalized = new ArrayList<>();
  final List<Waiting> waiting = new ArrayList<>();

  Lifecycles() {}

  /**
   * Starts to follow a new reference or finalizable object. It needs an identity hash, which is all
   * that tells it from others when it comes back from the dead.
   */
  public void register(ModelObject object) {
    if (object.type().role().isReference()) {
      references.add(object);
      used(object);
    }
    if (object.type().hasFinalizer()) {
      unfinalized.add(object);
    }
  }

  /** Notes a use of a reference's referent. */
  public void used(ModelObject reference) {
    reference.usedSinceCollection = true;
  }

  /** Returns the object of this hash that waits for finalization or has yet to, if there is one. */
  public @Nullable ModelObject findFinalizable(OptionalInt hash) {
    for (Waiting entry : waiting) {
      if (entry.object().identityHash().equals(hash)) {
        return entry.object();
      }
    }
    return find(unfinalized, hash);
  }

  /** Returns the reference of this hash that is pending or may become so, if there is one. */
  public @Nullable ModelObject findReference(OptionalInt hash) {
    ModelObject found = find(pending, hash);
    return found != null ? found : find(references, hash);
  }

  /** Returns the references that have been cleared, and are not yet on their queues. */
  public List<ModelObject> pending() {
    return Collections.unmodifiableList(pending);
  }

  /** Puts a pending reference at the head of its queue. */
  public void enqueue(ModelObject reference) {
    ModelObject queue = requireNonNull(reference.reference(Role.QUEUE_TO_JOIN));
    ModelObject head = queue.reference(Role.HEAD);
    reference.setReference(Role.NEXT, head == null ? reference : head);
    reference.setReference(Role.QUEUE_TO_JOIN, null);
    queue.setReference(Role.HEAD, reference);
    pending.remove(reference);
  }

  /** Removes and returns the head of a queue, or null if it is empty. */
  public @Nullable ModelObject poll(ModelObject queue) {
    ModelObject head = queue.reference(Role.HEAD);
    if (head != null) {
      ModelObject next = head.reference(Role.NEXT);
      queue.setReference(Role.HEAD, head.equals(next) ? null : next);
      head.setReference(Role.NEXT, head);
    }
    return head;
  }

  /** Returns whether any object waits for finalization. */
  public boolean isAnyWaiting() {
    return !waiting.isEmpty();
  }

  /** Removes and returns the object of this hash, or null unless none has waited longer. */
  public @Nullable ModelObject takeWaiting(int hash) {
    for (int i = 0; i < waiting.size() && waiting.get(i).since() == waiting.get(0).since(); i++) {
      if (waiting.get(i).object().identityHash().orElseThrow() == hash) {
        return waiting.remove(i).object();
      }
    }
    return null;
  }

  boolean isEmpty() {
    return references.isEmpty() && pending.isEmpty() && unfinalized.isEmpty() && waiting.isEmpty();
  }

  private static @Nullable ModelObject find(List<ModelObject> objects, OptionalInt hash) {
    for (ModelObject object : objects) {
      if (object.identityHash().equals(hash)) {
        return object;
      }
    }
    return null;
  }
}
