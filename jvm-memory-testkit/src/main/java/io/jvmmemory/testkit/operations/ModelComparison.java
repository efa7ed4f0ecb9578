package io.jvmmemory.testkit.operations;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.heap.Root;
import io.jvmmemory.testkit.model.Lifecycles;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.Observation;
import io.jvmmemory.testkit.model.ReferenceRule;
import io.jvmmemory.testkit.model.Role;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One check that the reachable heap is the model's graph: the same objects and values. Where a
 * collector had a choice, it notes which was made.
 */
final class ModelComparison {
  private final HeapSnapshot heap;
  private final Addresses addresses;
  private final Observation seen = new Observation();

  /** By index in the snapshot. */
  private final @Nullable ModelObject[] counterparts;

  private final int[] pending;
  private int pendingCount;

  ModelComparison(HeapSnapshot heap, Addresses addresses) {
    this.heap = heap;
    this.addresses = addresses;
    counterparts = new ModelObject[heap.objects().size()];
    pending = new int[counterparts.length];
  }

  /** Takes the snapshot in which the known addresses hold, and the way from its indices to ours. */
  void addRoots(List<ModelObject> roots, HeapSnapshot known, IntUnaryOperator forwarding) {
    int[] indices = new int[roots.size()];
    for (int i = 0; i < indices.length; i++) {
      int index = known.indexOf(addresses.of(roots.get(i)));
      indices[i] = index < 0 ? ObjectSnapshot.NULL : forwarding.applyAsInt(index);
    }
    addresses.forgetAll();
    for (int i = 0; i < indices.length; i++) {
      if (!pair(roots.get(i), indices[i])) {
        throw Mutator.disagreement(
            "no root leads to " + roots.get(i) + ", which the program holds");
      }
    }
  }

  void addMirrors(List<Classes.Defined> classes) {
    for (Classes.Defined defined : classes) {
      int index = heap.indexOfMirror(defined.instances().real());
      // A class with no statics gets its mirror when it is first asked for.
      if ((index >= 0 || defined.mirror().slotCount() > 0) && !pair(defined.mirror(), index)) {
        throw Mutator.disagreement(defined.instances().real() + " has lost its mirror");
      }
    }
  }

  /** Adds the objects that wait for finalization, and the references on the way to their queues. */
  void addQueuedRoots(Lifecycles lifecycles) {
    for (RootSnapshot root : heap.roots()) {
      if (root.kind() == Root.Kind.FINALIZER) {
        seen.sawWaiting(identify(root, lifecycles::findFinalizable, ReferenceRule.FINALIZED_ONCE));
      } else if (root.kind() == Root.Kind.PENDING_REFERENCE) {
        seen.sawPending(identify(root, lifecycles::findReference, ReferenceRule.CLEARED_IS_QUEUED));
      }
    }
  }

  /** Compares everything that the roots added so far lead to. */
  Observation finish() {
    while (pendingCount > 0) {
      int index = pending[--pendingCount];
      compare(requireNonNull(counterparts[index]), heap.object(index));
    }
    return seen;
  }

  private ModelObject identify(
      RootSnapshot root,
      Function<OptionalInt, @Nullable ModelObject> candidates,
      ReferenceRule rule) {
    ObjectSnapshot actual = heap.object(root.object());
    ModelObject expected = candidates.apply(actual.identityHash());
    if (expected == null || !pair(expected, root.object())) {
      throw new Violation(rule.name(), actual + " has no place as " + root.description(), actual);
    }
    return expected;
  }

  private void compare(ModelObject expected, ObjectSnapshot actual) {
    Role role = expected.type().role();
    // A mirror has the fields of Class after its statics, and a loader's fields are the runtime's.
    boolean sized =
        (role == Role.MIRROR || role == Role.LOADER)
            ? expected.slotCount() <= actual.slotCount()
            : expected.slotCount() == actual.slotCount();
    if (!expected.type().name().equals(actual.type().name())
        || !sized
        || !expected.identityHash().equals(actual.identityHash())) {
      throw disagreement(
          actual, actual + " should be " + expected + " with hash " + expected.identityHash());
    }
    if (role.isReference()) {
      seen.sawReference(expected, actual.value(Role.REFERENT) == ObjectSnapshot.NULL);
    }
    for (int slot = 0; slot < expected.slotCount(); slot++) {
      boolean same =
          actual.isReference(slot)
              ? pair(expected.reference(slot), (int) actual.value(slot))
              : expected.bits(slot) == actual.value(slot)
                  || (role == Role.SOFT && slot == Role.TIMESTAMP);
      if (!same) {
        throw disagreement(actual, actual.slotName(slot) + " of " + actual + " is wrong");
      }
    }
  }

  /** Returns whether the pair keeps the mapping one to one. */
  private boolean pair(@Nullable ModelObject expected, int index) {
    if (expected == null || index < 0) {
      return expected == null && index == ObjectSnapshot.NULL;
    }
    if (counterparts[index] == null && addresses.of(expected) == Addresses.UNKNOWN) {
      counterparts[index] = expected;
      addresses.put(expected, heap.object(index).address());
      pending[pendingCount++] = index;
    }
    return expected.equals(counterparts[index]);
  }

  private Violation disagreement(ObjectSnapshot actual, String detail) {
    return new Violation(Mutator.AGREES_WITH_MODEL, detail, actual);
  }
}
