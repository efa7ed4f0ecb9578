package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.thread.Atomics;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import io.jvmmemory.thread.RawAtomics;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Compare-and-set, and volatile access to elements. Volatile fields need no operations of their
 * own.
 */
public final class AtomicOperations {
  private AtomicOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(
            20,
            dice ->
                new CompareAndSet(
                    dice.variable(),
                    dice.slot(),
                    dice.variableOrNull(8),
                    !dice.oneIn(4),
                    dice.access())),
        new OperationKind(
            10,
            dice ->
                new StoreVolatile(
                    dice.variable(), dice.slot(), dice.variableOrNull(8), dice.access())),
        new OperationKind(
            8,
            dice ->
                new CompareAndSetBits(
                    dice.variable(), dice.slot(), dice.bits(), !dice.oneIn(4), dice.access())),
        new OperationKind(
            4,
            dice ->
                new ExchangeVolatile(dice.variable(), dice.slot(), dice.bits(), dice.access())));
  }

  /**
   * Sets a reference slot to {@code value}, or null if that is negative. It expects what the slot
   * holds if it is {@code informed}, and otherwise null.
   */
  public record CompareAndSet(int holder, int slot, int value, boolean informed, Access access)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Variable stored = mutator.chooseOrNull(value);
      ModelObject object = Variable.objectOf(stored);
      SlotOperations.withSlot(
          mutator,
          holder,
          slot,
          true,
          (variable, index) -> {
            Handle expected = informed ? access.load(variable, index) : null;
            boolean succeeds = informed || variable.object().reference(index) == null;
            boolean allowed = variable.object().type().accepts(object);
            SlotOperations.storeOrBeRefused(
                allowed,
                () ->
                    expectOutcome(
                        succeeds, swap(variable, index, expected, Variable.handleOf(stored))));
            if (allowed && succeeds) {
              variable.object().setReference(index, object);
            }
            if (expected != null) {
              expected.release();
            }
          });
    }

    private boolean swap(
        Variable variable, int index, @Nullable Handle expected, @Nullable Handle stored) {
      if (access == Access.HANDLE) {
        Atomics atomics = variable.handle().atomics();
        return variable.isArray()
            ? atomics.compareAndSet(index, expected, stored)
            : atomics.compareAndSet(variable.field(index), expected, stored);
      }
      long object = variable.handle().raw();
      return variable.isArray()
          ? raw(variable).compareAndSetReference(object, index, rawOf(expected), rawOf(stored))
          : raw(variable)
              .compareAndSetReference(
                  object, variable.field(index), rawOf(expected), rawOf(stored));
    }
  }

  /** Writes a reference element as if it were volatile, and reads it back in the same way. */
  public record StoreVolatile(int array, int index, int value, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Variable stored = mutator.chooseOrNull(value);
      mutator
          .choose(
              array,
              variable ->
                  variable.isArray()
                      && variable.object().chooseSlot(index, true) >= 0
                      && variable.object().type().accepts(Variable.objectOf(stored)))
          .ifPresent(
              variable -> store(variable, variable.object().chooseSlot(index, true), stored));
    }

    private void store(Variable variable, int slot, @Nullable Variable stored) {
      Handle handle = Variable.handleOf(stored);
      long found;
      if (access == Access.HANDLE) {
        variable.handle().atomics().set(slot, handle);
        Handle read = variable.handle().atomics().get(slot);
        found = rawOf(read);
        if (read != null) {
          read.release();
        }
      } else {
        raw(variable).setReference(variable.handle().raw(), slot, rawOf(handle));
        found = raw(variable).getReference(variable.handle().raw(), slot);
      }
      if (found != rawOf(handle)) {
        throw Mutator.disagreement("a volatile read of " + variable.object() + " missed a write");
      }
      variable.object().setReference(slot, Variable.objectOf(stored));
    }
  }

  /**
   * Sets an integer slot, expecting what it holds if {@code informed} and otherwise another value.
   */
  public record CompareAndSetBits(int holder, int slot, long bits, boolean informed, Access access)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      withInteger(
          mutator,
          holder,
          slot,
          (variable, index) -> {
            ModelObject object = variable.object();
            long old = object.bits(index);
            object.setBits(index, bits);
            long expected = informed ? old : old ^ 1;
            expectOutcome(
                informed,
                isLong(variable, index)
                    ? swapLong(variable, index, expected, object.bits(index))
                    : swapInt(variable, index, (int) expected, (int) object.bits(index)));
            if (!informed) {
              object.setBits(index, old);
            }
          });
    }

    private boolean swapLong(Variable variable, int index, long expected, long stored) {
      Handle handle = variable.handle();
      if (access == Access.HANDLE) {
        return variable.isArray()
            ? handle.atomics().compareAndSetLong(index, expected, stored)
            : handle.atomics().compareAndSetLong(variable.field(index), expected, stored);
      }
      return variable.isArray()
          ? raw(variable).compareAndSetLong(handle.raw(), index, expected, stored)
          : raw(variable).compareAndSetLong(handle.raw(), variable.field(index), expected, stored);
    }

    private boolean swapInt(Variable variable, int index, int expected, int stored) {
      Handle handle = variable.handle();
      if (access == Access.HANDLE) {
        return variable.isArray()
            ? handle.atomics().compareAndSetInt(index, expected, stored)
            : handle.atomics().compareAndSetInt(variable.field(index), expected, stored);
      }
      return variable.isArray()
          ? raw(variable).compareAndSetInt(handle.raw(), index, expected, stored)
          : raw(variable).compareAndSetInt(handle.raw(), variable.field(index), expected, stored);
    }
  }

  /** Reads an integer element and then writes it, as if it were volatile. */
  public record ExchangeVolatile(int array, int index, long bits, Access access)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      withInteger(
          mutator,
          array,
          index,
          (variable, slot) -> {
            if (variable.isArray()) {
              ModelObject object = variable.object();
              long expected = object.bits(slot);
              object.setBits(slot, bits);
              long found =
                  isLong(variable, slot)
                      ? exchangeLong(variable, slot, object.bits(slot))
                      : exchangeInt(variable, slot, (int) object.bits(slot));
              if (found != expected) {
                throw Mutator.disagreement(
                    "element " + slot + " of " + object + " is " + found + ", not " + expected);
              }
            }
          });
    }

    private long exchangeLong(Variable variable, int slot, long stored) {
      Handle handle = variable.handle();
      long found =
          access == Access.HANDLE
              ? handle.atomics().getLong(slot)
              : raw(variable).getLong(handle.raw(), slot);
      if (access == Access.HANDLE) {
        handle.atomics().setLong(slot, stored);
      } else {
        raw(variable).setLong(handle.raw(), slot, stored);
      }
      return found;
    }

    private int exchangeInt(Variable variable, int slot, int stored) {
      Handle handle = variable.handle();
      int found =
          access == Access.HANDLE
              ? handle.atomics().getInt(slot)
              : raw(variable).getInt(handle.raw(), slot);
      if (access == Access.HANDLE) {
        handle.atomics().setInt(slot, stored);
      } else {
        raw(variable).setInt(handle.raw(), slot, stored);
      }
      return found;
    }
  }

  private static void withInteger(
      Mutator mutator, int holder, int slot, ObjIntConsumer<Variable> action) {
    SlotOperations.withSlot(
        mutator,
        holder,
        slot,
        false,
        (variable, index) -> {
          ValueType type = variable.object().type().slotType(index);
          if (type != ValueType.FLOAT && type != ValueType.DOUBLE) {
            action.accept(variable, index);
          }
        });
  }

  private static boolean isLong(Variable variable, int slot) {
    return variable.object().type().slotType(slot) == ValueType.LONG;
  }

  private static void expectOutcome(boolean expected, boolean succeeded) {
    if (succeeded != expected) {
      throw Mutator.disagreement(
          "a compare-and-set " + (succeeded ? "succeeded" : "failed") + " wrongly");
    }
  }

  private static RawAtomics raw(Variable variable) {
    return variable.thread().real().raw().atomics();
  }

  private static long rawOf(@Nullable Handle handle) {
    return handle == null ? RawAccess.NULL : handle.raw();
  }
}
