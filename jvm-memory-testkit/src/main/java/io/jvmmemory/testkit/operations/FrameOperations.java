package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelFrame;
import io.jvmmemory.testkit.model.ModelFrame.Value;
import io.jvmmemory.testkit.mutator.Classes;
import io.jvmmemory.testkit.mutator.Mutator;
import io.jvmmemory.testkit.mutator.MutatorThread;
import io.jvmmemory.testkit.mutator.Variable;
import io.jvmmemory.thread.SlotKind;
import java.util.List;
import java.util.Optional;

/** Calls, returns, local variables and operands on the current thread. */
public final class FrameOperations {
  private static final int MAX_DEPTH = 8;

  private FrameOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(25, dice -> new Push(dice.variable())),
        new OperationKind(10, dice -> new Pop(dice.variable())),
        new OperationKind(6, dice -> new Duplicate(1 + dice.below(2), dice.below(3))),
        new OperationKind(12, dice -> new Invoke()),
        new OperationKind(12, dice -> new Return(dice.oneIn(3))),
        new OperationKind(
            25, dice -> new StoreLocal(dice.below(Classes.MAX_LOCALS), dice.variable())),
        new OperationKind(
            15,
            dice ->
                new StoreNumber(dice.below(Classes.MAX_LOCALS - 1), dice.bits(), dice.oneIn(2))),
        new OperationKind(
            15, dice -> new LoadLocal(dice.variable(), dice.below(Classes.MAX_LOCALS))));
  }

  /** Pushes a variable on the operand stack. */
  public record Push(int source) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      if (operands(mutator).size() < Classes.MAX_STACK) {
        Optional<Variable> value = mutator.choose(source);
        mutator.thread().frame().pushHandle(value.map(Variable::handle).orElse(null));
        operands(mutator).add(0, Value.of(value.map(Variable::object).orElse(null)));
      }
    }
  }

  /** Pops the top operand into a variable. */
  public record Pop(int target) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      if (!operands(mutator).isEmpty()) {
        MutatorThread thread = mutator.thread();
        mutator.assign(
            target, operands(mutator).remove(0).object(), thread.frame().popHandle(), thread);
      }
    }
  }

  /** One of the {@code dup} instructions. */
  public record Duplicate(int slots, int under) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      List<Value> operands = operands(mutator);
      if (slots + under <= operands.size() && operands.size() + slots <= Classes.MAX_STACK) {
        mutator.thread().frame().duplicate(slots, under);
        operands.addAll(slots + under, List.copyOf(operands.subList(0, slots)));
      }
    }
  }

  /** Calls a method with the top operand as its argument. */
  public record Invoke() implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      if (!operands(mutator).isEmpty() && thread.modelFrames().size() < MAX_DEPTH) {
        thread.real().stack().push(mutator.classes().method());
        thread.pushModelFrame(operands(mutator).remove(0));
      }
    }
  }

  /**
   * Returns the top operand to the caller, or completes abruptly if asked to or if there is none.
   */
  public record Return(boolean abruptly) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      MutatorThread thread = mutator.thread();
      if (thread.modelFrames().size() > 1) {
        List<Value> results = thread.modelFrames().pop().operands();
        if (abruptly || results.isEmpty()) {
          thread.real().stack().unwind();
        } else {
          thread.real().stack().pop();
          operands(mutator).add(0, results.get(0));
        }
      }
    }
  }

  /** {@code local = source}. */
  public record StoreLocal(int local, int source) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      mutator
          .choose(source)
          .ifPresent(
              value -> {
                mutator.thread().frame().setReference(local, value.handle().raw());
                modelFrame(mutator).setLocal(local, Value.of(value.object()));
              });
    }
  }

  /** Writes an int or long to a local, which no collector may take for a reference. */
  public record StoreNumber(int local, long bits, boolean wide) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      if (wide) {
        mutator.thread().frame().setLong(local, bits);
        modelFrame(mutator).setLocal(local, new Value(SlotKind.LONG, bits, null));
      } else {
        mutator.thread().frame().setInt(local, (int) bits);
        modelFrame(mutator).setLocal(local, new Value(SlotKind.INT, (int) bits, null));
      }
    }
  }

  /** {@code target = local}, if that holds a reference. */
  public record LoadLocal(int target, int local) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      Value value = modelFrame(mutator).locals().get(local);
      if (value.kind() == SlotKind.REFERENCE) {
        MutatorThread thread = mutator.thread();
        mutator.assign(target, value.object(), thread.frame().getHandle(local), thread);
      }
    }
  }

  private static ModelFrame modelFrame(Mutator mutator) {
    return mutator.thread().modelFrames().element();
  }

  private static List<Value> operands(Mutator mutator) {
    return modelFrame(mutator).operands();
  }
}
