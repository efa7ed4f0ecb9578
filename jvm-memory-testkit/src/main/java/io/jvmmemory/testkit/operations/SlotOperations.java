package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.thread.Handle;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Reading and writing fields, statics, elements and hashes. */
public final class SlotOperations {
  private SlotOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(
            200,
            dice ->
                new Store(dice.variable(), dice.slot(), dice.variableOrNull(12), dice.access())),
        new OperationKind(
            70, dice -> new Load(dice.variable(), dice.variable(), dice.slot(), dice.access())),
        new OperationKind(
            40, dice -> new Exchange(dice.variable(), dice.slot(), dice.bits(), dice.access())),
        new OperationKind(
            50,
            dice ->
                new CopyElements(
                    dice.variable(),
                    dice.slot(),
                    dice.variable(),
                    dice.slot(),
                    1 + dice.length(),
                    dice.access())),
        new OperationKind(25, dice -> new Hash(dice.variable(), dice.access())));
  }

  /** {@code holder.slot = value}, or null if {@code value} is negative. */
  public record Store(int holder, int slot, int value, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Variable stored = mutator.chooseOrNull(value);
      ModelObject object = Variable.objectOf(stored);
      Handle handle = Variable.handleOf(stored);
      withSlot(
          mutator,
          holder,
          slot,
          true,
          (variable, index) -> {
            boolean allowed = variable.object().type().accepts(object);
            storeOrBeRefused(allowed, () -> access.store(variable, index, handle));
            if (allowed) {
              variable.object().setReference(index, object);
            }
          });
    }
  }

  /** {@code target = holder.slot}. */
  public record Load(int target, int holder, int slot, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      withSlot(
          mutator,
          holder,
          slot,
          true,
          (variable, index) ->
              mutator.assign(
                  target,
                  variable.object().reference(index),
                  access.load(variable, index),
                  variable.thread()));
    }
  }

  /** Reads a primitive slot, then writes the low part of {@code bits} to it. */
  public record Exchange(int holder, int slot, long bits, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      withSlot(
          mutator,
          holder,
          slot,
          false,
          (variable, index) -> {
            ModelObject object = variable.object();
            long found = access.bits(variable, index);
            if (found != object.bits(index)) {
              throw Mutator.disagreement(
                  "slot "
                      + index
                      + " of "
                      + object
                      + " is "
                      + found
                      + ", not "
                      + object.bits(index));
            }
            object.setBits(index, bits);
            access.setBits(variable, index, object.bits(index));
          });
    }
  }

  /** {@code System.arraycopy}, cut down to what both arrays hold. */
  public record CopyElements(
      int source, int from, int destination, int to, int count, Access access)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator
          .choose(source, CopyElements::hasElements)
          .ifPresent(
              origin ->
                  mutator
                      .choose(
                          destination,
                          other ->
                              hasElements(other)
                                  && other
                                      .object()
                                      .type()
                                      .slots()
                                      .equals(origin.object().type().slots()))
                      .ifPresent(other -> copy(origin, other)));
    }

    private void copy(Variable origin, Variable other) {
      ModelObject read = origin.object();
      ModelObject written = other.object();
      int start = Math.floorMod(from, read.slotCount());
      int at = Math.floorMod(to, written.slotCount());
      int length = Math.min(count, Math.min(read.slotCount() - start, written.slotCount() - at));
      boolean allowed = true;
      for (int i = start; written.type().component() != null && i < start + length; i++) {
        allowed &= written.type().accepts(read.reference(i));
      }
      storeOrBeRefused(allowed, () -> access.copyElements(origin, start, other, at, length));
      if (allowed) {
        read.copySlots(start, written, at, length);
      }
    }

    private static boolean hasElements(Variable variable) {
      return variable.isArray() && variable.object().slotCount() > 0;
    }
  }

  /** {@code System.identityHashCode(source)}. */
  public record Hash(int source, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator
          .choose(source)
          .ifPresent(
              variable -> {
                ModelObject object = variable.object();
                int hash = access.identityHash(variable);
                if (object.identityHash().orElse(hash) != hash) {
                  throw Mutator.disagreement("the hash of " + object + " changed to " + hash);
                }
                object.rememberHash(hash);
              });
    }
  }

  static void withSlot(
      Mutator mutator, int holder, int slot, boolean reference, ObjIntConsumer<Variable> action) {
    mutator
        .choose(holder, variable -> variable.object().chooseSlot(slot, reference) >= 0)
        .ifPresent(
            variable -> action.accept(variable, variable.object().chooseSlot(slot, reference)));
  }

  static void storeOrBeRefused(boolean allowed, Runnable store) {
    try {
      store.run();
    } catch (ArrayStoreException e) {
      if (allowed) {
        throw e;
      }
      return;
    }
    if (!allowed) {
      throw Mutator.disagreement("an array took an element of the wrong class");
    }
  }
}
