package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.mutator.Access;
import io.jvmmemory.testkit.mutator.BoundType;
import io.jvmmemory.testkit.mutator.Classes;
import io.jvmmemory.testkit.mutator.Mutator;
import io.jvmmemory.testkit.mutator.MutatorThread;
import io.jvmmemory.testkit.mutator.Variable;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.thread.Handle;
import java.util.List;

/**
 * Making objects. Each new one is checked to be zero, and then has its primitives filled, so that
 * objects can be told apart and their memory is dirty when it is reused.
 */
public final class AllocationOperations {
  /** The rule that a new object holds only zeros and nulls. */
  public static final String NEW_MEMORY_IS_ZERO = "NEW_MEMORY_IS_ZERO";

  private static final List<ValueType> ELEMENTS = List.of(ValueType.values());
  private static final int MAX_FITTED_LENGTH = 1024;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private AllocationOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(140, dice -> new New(dice.variable(), dice.below(8), dice.access())),
        new OperationKind(
            90,
            dice ->
                new NewArray(
                    dice.variable(),
                    dice.oneIn(2) ? ValueType.REFERENCE : dice.among(ELEMENTS),
                    dice.length(),
                    dice.access())),
        new OperationKind(
            12, dice -> new NewArrayOfClass(dice.variable(), dice.below(2), dice.length())),
        new OperationKind(
            6, dice -> new NewArrayToFit(dice.variable(), dice.below(8), 8 * dice.below(3))),
        new OperationKind(30, dice -> new Clone(dice.variable(), dice.variable(), dice.access())),
        new OperationKind(20, dice -> new Prepend(dice.variable(), 1 + dice.below(12))));
  }

  /** {@code target = new Type()}. */
  public record New(int target, int type, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      BoundType instances = mutator.classes().choose(type).instances();
      allocate(mutator, target, instances, instances.fields().size(), access);
    }
  }

  /** {@code target = new element[length]}, where a reference element is an {@code Object}. */
  public record NewArray(int target, ValueType element, int length, Access access)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      allocate(mutator, target, mutator.classes().arrayOf(element), length, access);
    }
  }

  /** {@code target = new Component[length]}. */
  public record NewArrayOfClass(int target, int component, int length) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Classes classes = mutator.classes();
      allocate(mutator, target, classes.arrayOf(classes.choose(component)), length, Access.HANDLE);
    }
  }

  /** An {@code Object[]} that takes a space's largest free block, if small, but for some bytes. */
  public record NewArrayToFit(int target, int space, int spareBytes) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      int length = PressureOperations.lengthToFit(mutator, space, spareBytes);
      if (length >= 0 && length <= MAX_FITTED_LENGTH) {
        allocate(
            mutator, target, mutator.classes().arrayOf(ValueType.REFERENCE), length, Access.HANDLE);
      }
    }
  }

  /** {@code target = source.clone()}. */
  public record Clone(int target, int source, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator
          .choose(source, variable -> !variable.isMirror())
          .ifPresent(
              original -> {
                ModelObject object = original.object();
                ModelObject copy = new ModelObject(object.type(), object.slotCount());
                object.copySlots(0, copy, 0, object.slotCount());
                mutator.tryAllocating(
                    () ->
                        mutator.assign(
                            target, copy, access.allocateCopy(original), original.thread()));
              });
    }
  }

  /** {@code list = new Object[] {list}}, several times over, so that the live graph gets deep. */
  public record Prepend(int list, int count) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      boolean room = true;
      for (int i = 0; room && i < count; i++) {
        room = mutator.tryAllocating(() -> prependOne(mutator));
      }
    }

    private void prependOne(Mutator mutator) {
      BoundType type = mutator.classes().arrayOf(ValueType.REFERENCE);
      Handle handle = Access.HANDLE.allocate(mutator.thread(), type.real(), 1);
      ModelObject node = new ModelObject(type.model(), 1);
      mutator
          .choose(list)
          .ifPresent(
              rest -> {
                handle.set(0, rest.handle());
                node.setReference(0, rest.object());
              });
      mutator.assign(list, node, handle, mutator.thread());
    }
  }

  private static void allocate(
      Mutator mutator, int target, BoundType type, int slotCount, Access access) {
    MutatorThread thread = mutator.thread();
    ModelObject object = new ModelObject(type.model(), slotCount);
    if (mutator.tryAllocating(
        () ->
            mutator.assign(
                target, object, access.allocate(thread, type.real(), slotCount), thread))) {
      fill(mutator.choose(target).orElseThrow(), mutator.nextSerialNumber(), access);
    }
  }

  private static void fill(Variable fresh, long serialNumber, Access access) {
    ModelObject object = fresh.object();
    for (int slot = 0; slot < object.slotCount(); slot++) {
      boolean reference = object.isReference(slot);
      if (reference ? access.load(fresh, slot) != null : access.bits(fresh, slot) != 0) {
        throw new Violation(NEW_MEMORY_IS_ZERO, "slot " + slot + " of a new " + object + " is set");
      }
      if (!reference) {
        object.setBits(slot, (serialNumber + slot) * GOLDEN_RATIO);
        access.setBits(fresh, slot, object.bits(slot));
      }
    }
  }
}
