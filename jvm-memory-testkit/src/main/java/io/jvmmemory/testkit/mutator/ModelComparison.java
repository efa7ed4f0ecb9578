package io.jvmmemory.testkit.mutator;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.heap.Root;
import io.jvmmemory.testkit.model.ModelFrame;
import io.jvmmemory.testkit.model.ModelFrame.Value;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One check that the reachable heap is the model's graph: the same roots, objects and values. */
final class ModelComparison {
  private final HeapSnapshot heap;
  private final Map<ModelObject, ObjectSnapshot> counterparts = new HashMap<>();
  private final boolean[] taken;
  private final Deque<ModelObject> pending = new ArrayDeque<>();

  ModelComparison(HeapSnapshot heap) {
    this.heap = heap;
    taken = new boolean[heap.objects().size()];
  }

  /** A root that the program does not know of would keep garbage alive unnoticed. */
  void countRoots(int expected) {
    List<RootSnapshot> roots =
        heap.roots().stream().filter(root -> root.kind() != Root.Kind.CLASS).toList();
    if (roots.size() != expected) {
      throw Mutator.disagreement(
          "the program has " + expected + " roots, but the heap has " + roots);
    }
  }

  void addRoot(@Nullable ModelObject expected, @Nullable Handle actual) {
    int index = actual == null ? ObjectSnapshot.NULL : heap.indexOf(actual.address());
    if (!pair(expected, index)) {
      throw Mutator.disagreement("a root should refer to " + expected + ", not " + actual);
    }
  }

  void addMirror(Classes.Defined defined) {
    Optional<JvmClass> type = Optional.of(defined.instances().real());
    boolean found = defined.mirror().slotCount() == 0;
    for (RootSnapshot root : heap.roots()) {
      if (root.kind() == Root.Kind.CLASS && root.mirroredClass().equals(type)) {
        found = pair(defined.mirror(), root.object());
      }
    }
    if (!found) {
      throw Mutator.disagreement(type.get() + " has lost its mirror");
    }
  }

  void addFrames(MutatorThread thread) {
    Iterator<Frame> frames = thread.real().stack().frames().iterator();
    for (ModelFrame expected : thread.modelFrames()) {
      Frame frame = frames.next();
      List<Value> locals = expected.locals();
      for (int i = 0; i < locals.size(); i++) {
        Value local = locals.get(i);
        boolean same =
            frame.localKind(i) == local.kind()
                && switch (local.kind()) {
                  case INT -> frame.getInt(i) == local.bits();
                  case LONG -> frame.getLong(i) == local.bits();
                  case REFERENCE -> pairRaw(local, thread, frame.getReference(i));
                  default -> true;
                };
        if (!same) {
          throw Mutator.disagreement(
              "local " + i + ", a " + frame.localKind(i) + ", should be " + local);
        }
      }
      for (int depth = 0; depth < expected.operands().size(); depth++) {
        Value operand = expected.operands().get(depth);
        if (!pairRaw(operand, thread, frame.peekReference(depth))) {
          throw Mutator.disagreement("operand " + depth + " should be " + operand);
        }
      }
    }
  }

  /** Compares everything that the roots added so far lead to. */
  void finish() {
    while (!pending.isEmpty()) {
      ModelObject expected = pending.pop();
      ObjectSnapshot actual = requireNonNull(counterparts.get(expected));
      // A mirror has the fields of Class after its statics.
      boolean mirror = expected.type().name().equals(Classes.MIRROR);
      if (!expected.type().name().equals(actual.type().name())
          || (!mirror && expected.slotCount() != actual.slotCount())
          || !expected.identityHash().equals(actual.identityHash())) {
        throw Mutator.disagreement(
            actual + " should be " + expected + " with hash " + expected.identityHash());
      }
      for (int slot = 0; slot < expected.slotCount(); slot++) {
        boolean same =
            expected.isReference(slot)
                ? pair(expected.reference(slot), (int) actual.value(slot))
                : expected.bits(slot) == actual.value(slot);
        if (!same) {
          throw Mutator.disagreement("slot " + slot + " of " + actual + " is wrong");
        }
      }
    }
  }

  private boolean pairRaw(Value expected, MutatorThread thread, long reference) {
    Handle handle = thread.wrap(reference);
    if (handle == null) {
      return expected.object() == null;
    }
    long address = handle.address();
    handle.release();
    return expected.object() != null && pair(expected.object(), heap.indexOf(address));
  }

  /** Returns whether the pair keeps the mapping one to one. */
  private boolean pair(@Nullable ModelObject expected, int index) {
    if (expected == null || index < 0) {
      return expected == null && index == ObjectSnapshot.NULL;
    }
    ObjectSnapshot actual = heap.objects().get(index);
    if (!taken[index] && counterparts.putIfAbsent(expected, actual) == null) {
      taken[index] = true;
      pending.push(expected);
    }
    return actual.equals(counterparts.get(expected));
  }
}
