package io.jvmmemory.testkit.operations;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.testkit.model.Lifecycles;
import io.jvmmemory.testkit.model.ModelObject;
import io.jvmmemory.testkit.model.ModelType;
import io.jvmmemory.testkit.model.Role;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.ReferenceKind;
import io.jvmmemory.thread.References;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reference objects, their queues, ephemerons and finalization. */
public final class ReferenceOperations {
  private static final List<ReferenceKind> KINDS = List.of(ReferenceKind.values());

  private ReferenceOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(8, dice -> new NewQueue(dice.variable())),
        new OperationKind(
            30,
            dice ->
                new NewReference(
                    dice.variable(), dice.among(KINDS), dice.variable(), dice.variableOrNull(2))),
        new OperationKind(8, ReferenceOperations::referenceInPlace),
        new OperationKind(
            5,
            dice ->
                new NewOwnReference(
                    dice.variable(), dice.type(), dice.variable(), dice.variableOrNull(2))),
        new OperationKind(
            12,
            dice ->
                new NewEphemeron(
                    dice.variable(),
                    dice.variable(),
                    dice.variableOrNull(6),
                    dice.variableOrNull(2))),
        new OperationKind(
            3,
            dice ->
                new NewEphemeronChain(
                    dice.variable(),
                    dice.variable(),
                    1 + dice.below(4),
                    dice.oneIn(2),
                    dice.oneIn(2))),
        new OperationKind(20, dice -> new GetReferent(dice.variable(), dice.variable())),
        new OperationKind(8, dice -> new GetValue(dice.variable(), dice.variable())),
        new OperationKind(8, dice -> new SetValue(dice.variable(), dice.variableOrNull(6))),
        new OperationKind(3, dice -> new ClearReference(dice.variable())),
        new OperationKind(10, dice -> new PollQueue(dice.variable(), dice.variable())),
        new OperationKind(10, dice -> new NewFinalizable(dice.variable())),
        new OperationKind(14, dice -> new Finalize(dice.variable())));
  }

  /** Draws a reference that takes the place of its referent, so that references nest. */
  private static Operation referenceInPlace(Dice dice) {
    int variable = dice.variable();
    return new NewReference(variable, dice.among(KINDS), variable, dice.variableOrNull(2));
  }

  /** {@code target = new ReferenceQueue()}. */
  public record NewQueue(int target) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      create(mutator, target, Role.QUEUE, References::newQueue);
    }
  }

  /** {@code target = new Reference(referent, queue)}, with no queue if that is negative. */
  public record NewReference(int target, ReferenceKind kind, int referent, int queue)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Variable held = mutator.chooseOrNull(referent);
      Variable joined = chooseQueue(mutator, queue);
      if (held != null) {
        create(
                mutator,
                target,
                roleOf(kind),
                references ->
                    references.newReference(kind, held.handle(), Variable.handleOf(joined)))
            .ifPresent(reference -> link(reference, held, joined));
      }
    }
  }

  /** As {@link NewReference}, of a subclass that the program has defined. */
  public record NewOwnReference(int target, int type, int referent, int queue)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      Classes.Defined subclass =
          mutator.classes().choose(type, candidate -> candidate.role().isReference()).orElse(null);
      Variable held = mutator.chooseOrNull(referent);
      Variable joined = chooseQueue(mutator, queue);
      if (subclass != null && held != null) {
        BoundType instances = subclass.instances();
        Supplier<Handle> constructor =
            () -> {
              Handle reference = thread.scope().allocate(instances.real());
              reference.set(instances.fields().get(Role.REFERENT), held.handle());
              reference.set(instances.fields().get(Role.QUEUE_TO_JOIN), Variable.handleOf(joined));
              return reference;
            };
        mutator
            .create(target, instances, instances.fields().size(), thread, constructor)
            .ifPresent(reference -> link(reference, held, joined));
      }
    }
  }

  /** {@code target = new Ephemeron(key, value, queue)}, where negative numbers are null. */
  public record NewEphemeron(int target, int key, int value, int queue) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Variable held = mutator.chooseOrNull(key);
      Variable kept = mutator.chooseOrNull(value);
      Variable joined = chooseQueue(mutator, queue);
      if (held != null) {
        create(
                mutator,
                target,
                Role.EPHEMERON,
                references ->
                    references.newEphemeron(
                        held.handle(), Variable.handleOf(kept), Variable.handleOf(joined)))
            .ifPresent(
                ephemeron -> {
                  link(ephemeron, held, joined);
                  ephemeron.object().setReference(Role.VALUE, Variable.objectOf(kept));
                });
      }
    }
  }

  /**
   * Sets {@code target} to an array of ephemerons. The first has the variable {@code key} as its
   * key, and each has a new value that is the key of the next. It uses the three variables after
   * {@code target}.
   *
   * @param reversed whether the first is last in the array
   * @param cyclic whether each value refers to its own key
   */
  public record NewEphemeronChain(int target, int key, int length, boolean reversed, boolean cyclic)
      implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      int link = target + 1;
      int value = target + 2;
      int ephemeron = target + 3;
      new HandleOperations.Keep(link, key).applyTo(mutator);
      new AllocationOperations.NewArray(target, ValueType.REFERENCE, length, Access.HANDLE)
          .applyTo(mutator);
      for (int i = 0; i < length; i++) {
        new AllocationOperations.New(value, 0, Access.HANDLE).applyTo(mutator);
        if (cyclic) {
          new SlotOperations.Store(value, 0, link, Access.HANDLE).applyTo(mutator);
        }
        new NewEphemeron(ephemeron, link, value, -1).applyTo(mutator);
        new SlotOperations.Store(target, reversed ? -1 - i : i, ephemeron, Access.HANDLE)
            .applyTo(mutator);
        new HandleOperations.Keep(link, value).applyTo(mutator);
      }
      mutator.clear(link);
      mutator.clear(value);
      mutator.clear(ephemeron);
    }
  }

  /** {@code target = reference.get()}. */
  public record GetReferent(int target, int reference) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      withReference(
          mutator,
          reference,
          chosen -> {
            ModelObject referent =
                chosen.role() == Role.PHANTOM ? null : chosen.object().reference(Role.REFERENT);
            mutator.model().lifecycles().used(chosen.object());
            mutator.assign(
                target, referent, references(mutator).get(chosen.handle()), mutator.thread());
          });
    }
  }

  /** {@code target = ephemeron.value}. */
  public record GetValue(int target, int ephemeron) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      withEphemeron(
          mutator,
          ephemeron,
          chosen ->
              mutator.assign(
                  target,
                  chosen.object().reference(Role.VALUE),
                  references(mutator).valueOf(chosen.handle()),
                  mutator.thread()));
    }
  }

  /** {@code ephemeron.value = value}, or null if that is negative. A cleared one stays empty. */
  public record SetValue(int ephemeron, int value) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Variable stored = mutator.chooseOrNull(value);
      withEphemeron(
          mutator,
          ephemeron,
          chosen -> {
            references(mutator).setValue(chosen.handle(), Variable.handleOf(stored));
            if (chosen.object().reference(Role.REFERENT) != null) {
              chosen.object().setReference(Role.VALUE, Variable.objectOf(stored));
            }
          });
    }
  }

  /** {@code reference.clear()}. */
  public record ClearReference(int reference) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      withReference(
          mutator,
          reference,
          chosen -> {
            references(mutator).clear(chosen.handle());
            chosen.object().clearReferent();
          });
    }
  }

  /** {@code target = queue.poll()}. */
  public record PollQueue(int target, int queue) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Variable polled = chooseQueue(mutator, queue);
      if (polled != null) {
        Handle reference = references(mutator).poll(polled.handle());
        mutator.assign(
            target,
            mutator.model().lifecycles().poll(polled.object()),
            reference,
            mutator.thread());
      }
    }
  }

  /** Sets a variable to a new object with a finalizer, defining a class for it if there is none. */
  public record NewFinalizable(int target) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      if (mutator.classes().choose(0, ModelType::hasFinalizer).isEmpty()) {
        new ClassOperations.DefineClassIn(0, 0, "", "", true).applyTo(mutator);
      }
      mutator
          .classes()
          .choose(0, ModelType::hasFinalizer)
          .ifPresent(
              type ->
                  AllocationOperations.allocate(
                      mutator,
                      thread,
                      target,
                      type.instances(),
                      type.instances().fields().size(),
                      Access.HANDLE));
    }
  }

  /** Runs the next finalizer, if there is one, which resurrects its object in {@code target}. */
  public record Finalize(int target) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Handle handle = references(mutator).pollFinalizable();
      Lifecycles lifecycles = mutator.model().lifecycles();
      if (handle == null && !lifecycles.isAnyWaiting()) {
        return;
      }
      ModelObject expected = handle == null ? null : lifecycles.takeWaiting(handle.identityHash());
      if (expected == null) {
        throw Mutator.disagreement(handle + " is not what has waited longest for finalization");
      }
      mutator.assign(target, expected, handle, mutator.thread());
    }
  }

  static Role roleOf(ReferenceKind kind) {
    return switch (kind) {
      case SOFT -> Role.SOFT;
      case WEAK -> Role.WEAK;
      case PHANTOM -> Role.PHANTOM;
    };
  }

  private static References references(Mutator mutator) {
    return mutator.thread().scope().references();
  }

  private static Optional<Variable> create(
      Mutator mutator, int target, Role role, Function<References, Handle> constructor) {
    BoundType type = mutator.classes().builtIn(role);
    References references = references(mutator);
    return mutator.create(
        target, type, type.fields().size(), mutator.thread(), () -> constructor.apply(references));
  }

  private static void link(Variable reference, Variable referent, @Nullable Variable queue) {
    reference.object().setReference(Role.REFERENT, referent.object());
    reference.object().setReference(Role.QUEUE_TO_JOIN, Variable.objectOf(queue));
  }

  private static @Nullable Variable chooseQueue(Mutator mutator, int choice) {
    return choice < 0
        ? null
        : mutator.choose(choice, variable -> variable.role() == Role.QUEUE).orElse(null);
  }

  private static void withReference(Mutator mutator, int choice, Consumer<Variable> action) {
    withSettled(mutator, choice, Role::isReference, action);
  }

  private static void withEphemeron(Mutator mutator, int choice, Consumer<Variable> action) {
    withSettled(mutator, choice, role -> role == Role.EPHEMERON, action);
  }

  /** A reference that was garbage for a while may have been cleared unseen, so this looks first. */
  private static void withSettled(
      Mutator mutator, int choice, Predicate<Role> suitable, Consumer<Variable> action) {
    References references = references(mutator);
    Variable chosen =
        mutator.choose(choice, variable -> suitable.test(variable.role())).orElse(null);
    if (chosen != null) {
      boolean cleared = references.isCleared(chosen.handle());
      if (!chosen.object().settleReferent(cleared)) {
        throw Mutator.disagreement(chosen.object() + (cleared ? " is" : " is not") + " cleared");
      }
      action.accept(chosen);
    }
  }
}
