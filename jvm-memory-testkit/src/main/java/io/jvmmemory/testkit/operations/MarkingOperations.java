package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.thread.ReferenceKind;
import java.util.List;

/**
 * Steps of an incremental collection, and the moves that hide an object from one: its only
 * reference leaves a place that marking has yet to scan, for one that it has scanned.
 */
public final class MarkingOperations {
  /** A cycle that needs more steps is left unfinished. */
  private static final int MAX_STEPS = 256;

  private static final List<Place> PLACES = List.of(Place.values());

  private MarkingOperations() {}

  /** Where the only reference to an object can be. */
  public enum Place {
    /** A field, static or element. */
    SLOT,
    /** A local variable of the current frame. */
    LOCAL,
    /** The value of an ephemeron. */
    VALUE,
    /** The referent of a weak reference. */
    REFERENT,
    /** A weak global handle. */
    WEAK_GLOBAL
  }

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(20, dice -> new Step(1 + dice.below(3))),
        new OperationKind(6, dice -> new FinishCycle()),
        new OperationKind(
            16, dice -> new NewHidden(place(dice), dice.variable(), length(dice), dice.slot())),
        new OperationKind(
            40,
            dice ->
                new Move(
                    dice.oneIn(2) ? 0 : 1 + dice.below(3),
                    place(dice),
                    dice.variable(),
                    place(dice),
                    dice.variable(),
                    dice.slot(),
                    dice.variable())));
  }

  /** Returns the kinds that would be wasted on a collector that takes no steps. */
  static List<OperationKind> incrementalKinds() {
    return List.of(
        new OperationKind(
            12,
            dice ->
                new Smuggle(
                    place(dice),
                    dice.variable(),
                    length(dice),
                    dice.slot(),
                    1 + dice.below(2),
                    place(dice),
                    dice.variable())));
  }

  private static int length(Dice dice) {
    return dice.oneIn(3) ? 100 + dice.below(300) : 1 + dice.below(4);
  }

  private static Place place(Dice dice) {
    return dice.oneIn(3) ? Place.SLOT : dice.among(PLACES);
  }

  /** Takes steps, if the collector is incremental. */
  public record Step(int count) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      if (mutator.collectorIs(Capability.INCREMENTAL)) {
        mutator.collect(
            heap -> {
              for (int i = 0; i < count; i++) {
                heap.collectStep();
              }
            });
      }
    }
  }

  /** Takes steps until a cycle ends, if the collector is incremental. */
  public record FinishCycle() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      if (mutator.collectorIs(Capability.INCREMENTAL)) {
        mutator.collect(
            heap -> {
              int steps = 1;
              while (heap.collectStep().outcome() == CollectionOutcome.IN_PROGRESS
                  && steps < MAX_STEPS) {
                steps++;
              }
            });
      }
    }
  }

  /**
   * Makes an object whose only reference is in a new holder, such as an array of {@code length}. It
   * uses the variable after {@code holder}.
   */
  public record NewHidden(Place place, int holder, int length, int slot) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      int via = holder + 1;
      if (place == Place.SLOT) {
        mutator.perform(
            new AllocationOperations.NewArray(holder, ValueType.REFERENCE, length, Access.HANDLE));
      } else if (place == Place.VALUE) {
        // A mirror is a key that stays alive.
        mutator.perform(new ClassOperations.LoadMirror(via, 0));
        mutator.perform(new ReferenceOperations.NewEphemeron(holder, via, -1, -1));
      }
      mutator.perform(new AllocationOperations.New(via, 0, Access.HANDLE));
      put(mutator, place, holder, slot, via);
    }
  }

  /**
   * Takes {@code steps}, and then moves a reference from one place to another through the variable
   * {@code via}, which ends up null. A weak place is only read.
   */
  public record Move(
      int steps, Place from, int source, Place to, int destination, int slot, int via)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      if (steps > 0) {
        mutator.perform(new Step(steps));
      }
      mutator.clear(via);
      switch (from) {
        case SLOT -> takeSlot(mutator);
        case LOCAL -> {
          int local = Math.floorMod(source, Classes.MAX_LOCALS);
          mutator.perform(new FrameOperations.LoadLocal(via, local));
          mutator.perform(new FrameOperations.StoreNumber(local, 0, false));
        }
        case VALUE -> {
          mutator.perform(new ReferenceOperations.GetValue(via, source));
          mutator.perform(new ReferenceOperations.SetValue(source, -1));
        }
        case REFERENT -> mutator.perform(new ReferenceOperations.GetReferent(via, source));
        case WEAK_GLOBAL -> mutator.perform(new HandleOperations.LoadGlobal(via, source));
      }
      put(mutator, to, destination, slot, via);
    }

    private void takeSlot(Mutator mutator) {
      Variable holder =
          mutator
              .choose(source, variable -> variable.object().chooseFilledSlot(slot) >= 0)
              .orElse(null);
      if (holder != null) {
        int index = holder.object().chooseFilledSlot(slot);
        mutator.note(
            "loads slot "
                + index
                + " of a "
                + holder.type().real().name()
                + " into variable "
                + via
                + ", and stores null there");
        mutator.assign(
            via,
            holder.object().reference(index),
            Access.HANDLE.load(holder, index),
            holder.thread());
        Access.HANDLE.store(holder, index, null);
        holder.object().setReference(index, null);
      }
    }
  }

  /**
   * Hides an object, makes it old with a full collection, and moves it in the first steps of the
   * next cycle. Separate operations seldom do that, since a marking spares what is young.
   */
  public record Smuggle(
      Place from, int holder, int length, int slot, int steps, Place to, int destination)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator.perform(new NewHidden(from, holder, length, slot));
      mutator.perform(new PressureOperations.CollectFully());
      mutator.perform(new Move(steps, from, holder, to, destination, slot, holder + 1));
    }
  }

  private static void put(Mutator mutator, Place place, int holder, int slot, int via) {
    if (mutator.variable(via).isPresent()) {
      Operation store =
          switch (place) {
            case SLOT -> new SlotOperations.Store(holder, slot, via, Access.RAW);
            case LOCAL ->
                new FrameOperations.StoreLocal(Math.floorMod(holder, Classes.MAX_LOCALS), via);
            case VALUE -> new ReferenceOperations.SetValue(holder, via);
            case REFERENT ->
                new ReferenceOperations.NewReference(holder, ReferenceKind.WEAK, via, -1);
            case WEAK_GLOBAL -> new HandleOperations.NewGlobal(holder, via, true);
          };
      mutator.perform(store);
      mutator.perform(new HandleOperations.Release(via));
    }
  }
}
