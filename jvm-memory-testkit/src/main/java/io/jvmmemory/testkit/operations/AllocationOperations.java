package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.Role;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.thread.Handle;
import java.util.List;
import java.util.Optional;

/**
 * Making objects. Each new one is checked to be zero, and then has its primitives filled, so that
 * objects can be told apart and their memory is dirty when it is reused.
 */
public final class AllocationOperations {
  private static final List<ValueType> ELEMENTS = List.of(ValueType.values());
  private static final int MAX_FITTED_LENGTH = 1024;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private AllocationOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(140, dice -> new New(dice.variable(), dice.type(), dice.access())),
        new OperationKind(
            90,
            dice ->
                new NewArray(
                    dice.variable(),
                    dice.oneIn(2) ? ValueType.REFERENCE : dice.among(ELEMENTS),
                    dice.length(),
                    dice.access())),
        new OperationKind(
            12, dice -> new NewArrayOfClass(dice.variable(), dice.below(3) - 1, dice.length())),
        new OperationKind(
            6, dice -> new NewArrayToFit(dice.variable(), dice.below(8), 8 * dice.below(3))),
        new OperationKind(30, dice -> new Clone(dice.variable(), dice.variable(), dice.access())),
        new OperationKind(20, dice -> new Prepend(dice.variable(), 1 + dice.below(12))));
  }

  /** {@code target = new Type()}. */
  public record New(int target, int type, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      BoundType instances = mutator.classes().choose(type).instances();
      allocate(mutator, thread, target, instances, instances.fields().size(), access);
    }
  }

  /** {@code target = new element[length]}, where a reference element is an {@code Object}. */
  public record NewArray(int target, ValueType element, int length, Access access)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      allocate(
          mutator, mutator.thread(), target, mutator.classes().arrayOf(element), length, access);
    }
  }

  /** {@code target = new Component[length]}. */
  public record NewArrayOfClass(int target, int component, int length) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Classes classes = mutator.classes();
      allocate(
          mutator,
          mutator.thread(),
          target,
          classes.arrayOf(classes.choose(component)),
          length,
          Access.HANDLE);
    }
  }

  /** An {@code Object[]} that takes a space's largest free block, if small, but for some bytes. */
  public record NewArrayToFit(int target, int space, int spareBytes) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      int length = PressureOperations.lengthToFit(mutator, space, spareBytes);
      if (length >= 0 && length <= MAX_FITTED_LENGTH) {
        allocate(
            mutator,
            mutator.thread(),
            target,
            mutator.classes().arrayOf(ValueType.REFERENCE),
            length,
            Access.HANDLE);
      }
    }
  }

  /** {@code target = source.clone()}. */
  public record Clone(int target, int source, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator
          .choose(source, variable -> variable.role() == Role.PLAIN)
          .ifPresent(
              original -> {
                ModelObject object = original.object();
                mutator
                    .create(
                        target,
                        original.type(),
                        object.slotCount(),
                        original.thread(),
                        () -> access.allocateCopy(original))
                    .ifPresent(copy -> object.copySlots(0, copy.object(), 0, object.slotCount()));
              });
    }
  }

  /** {@code list = new Object[] {list}}, several times over, so that the live graph gets deep. */
  public record Prepend(int list, int count) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      BoundType type = mutator.classes().arrayOf(ValueType.REFERENCE);
      for (int i = 0; i < count; i++) {
        Variable rest = mutator.choose(list).orElse(null);
        Optional<Variable> node =
            mutator.create(
                list,
                type,
                1,
                thread,
                () -> {
                  Handle handle = thread.scope().allocateArray(type.real(), 1);
                  handle.set(0, Variable.handleOf(rest));
                  return handle;
                });
        if (node.isEmpty()) {
          return;
        }
        node.get().object().setReference(0, Variable.objectOf(rest));
      }
    }
  }

  static void allocate(
      Mutator mutator,
      MutatorThread thread,
      int target,
      BoundType type,
      int slotCount,
      Access access) {
    mutator
        .create(
            target, type, slotCount, thread, () -> access.allocate(thread, type.real(), slotCount))
        .ifPresent(fresh -> fill(fresh, mutator.nextSerialNumber(), access));
  }

  private static void fill(Variable fresh, long serialNumber, Access access) {
    ModelObject object = fresh.object();
    // Reading a referent would count as a use. The next collection checks the runtime's own slots.
    for (int slot = fresh.role().reservedSlots(); slot < object.slotCount(); slot++) {
      boolean reference = object.isReference(slot);
      if (reference ? access.load(fresh, slot) != null : access.bits(fresh, slot) != 0) {
        throw new Violation(
            Mutator.NEW_MEMORY_IS_ZERO, "slot " + slot + " of a new " + object + " is set");
      }
      if (!reference) {
        object.setBits(slot, (serialNumber + slot) * GOLDEN_RATIO);
        access.setBits(fresh, slot, object.bits(slot));
      }
    }
  }
}
