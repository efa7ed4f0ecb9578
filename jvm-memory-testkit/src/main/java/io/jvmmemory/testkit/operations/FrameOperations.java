package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.model.ModelFrame;
import io.jvmmemory.testkit.model.ModelFrame.Value;
import io.jvmmemory.thread.SlotKind;
import io.jvmmemory.thread.ThreadStack;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Calls, returns, throws, local variables and operands on the current thread. */
public final class FrameOperations {
  private static final int MAX_DEPTH = 8;
  private static final List<Callee> CALLEES = List.of(Callee.values());

  private FrameOperations() {}

  static List<OperationKind> kinds() {
    return List.of(
        new OperationKind(25, dice -> new Push(dice.variable())),
        new OperationKind(10, dice -> new Pop(dice.variable())),
        new OperationKind(6, dice -> new Duplicate(1 + dice.below(2), dice.below(3))),
        new OperationKind(12, dice -> new Invoke(dice.among(CALLEES))),
        new OperationKind(5, dice -> new InvokeMethodOf(dice.type())),
        new OperationKind(4, dice -> new Throw(dice.variable(), dice.access())),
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
      if (operands(mutator).size() < modelFrame(mutator).method().maxStack()) {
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
      if (slots + under <= operands.size()
          && operands.size() + slots <= modelFrame(mutator).method().maxStack()) {
        mutator.thread().frame().duplicate(slots, under);
        operands.addAll(slots + under, List.copyOf(operands.subList(0, slots)));
      }
    }
  }

  /** Calls a method with the top operand as its argument, or null if there is none. */
  public record Invoke(Callee callee) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      invoke(mutator, () -> mutator.classes().method(callee));
    }
  }

  /** As {@link Invoke}, for a method of a class that may then be kept only by the frame. */
  public record InvokeMethodOf(int type) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      invoke(mutator, () -> mutator.classes().methodOf(mutator.classes().choose(type)));
    }
  }

  /** Throws an object, which completes frames until one catches it or is native. */
  public record Throw(int source, Access access) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      ThreadStack stack = mutator.thread().real().stack();
      Variable exception = mutator.chooseOrNull(source);
      if (exception == null) {
        return;
      }
      boolean caught =
          access == Access.HANDLE
              ? stack.throwException(exception.handle())
              : stack.throwException(exception.handle().raw());
      while (!modelFrame(mutator).method().isNative()
          && !modelFrame(mutator).method().catches().test(exception.object())) {
        mutator.frameCompleted();
      }
      if (caught == modelFrame(mutator).method().isNative()
          || stack.depth() != mutator.thread().depth()) {
        throw Mutator.disagreement(
            "a throw should stop at depth " + mutator.thread().depth() + ", not " + stack.depth());
      }
      if (caught) {
        operands(mutator).clear();
        operands(mutator).add(Value.of(exception.object()));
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
      if (thread.depth() > 1) {
        List<Value> results = mutator.frameCompleted().operands();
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
      if (!hasLocal(mutator, local)) {
        return;
      }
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
      if (!hasLocal(mutator, wide ? local + 1 : local)) {
        return;
      }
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
      if (hasLocal(mutator, local)
          && modelFrame(mutator).local(local).kind() == SlotKind.REFERENCE) {
        MutatorThread thread = mutator.thread();
        mutator.assign(
            target,
            modelFrame(mutator).local(local).object(),
            thread.frame().getHandle(local),
            thread);
      }
    }
  }

  private static void invoke(Mutator mutator, Supplier<BoundMethod> method) {
    MutatorThread thread = mutator.thread();
    if (thread.depth() < MAX_DEPTH) {
      BoundMethod callee = method.get();
      if (operands(mutator).isEmpty()) {
        thread.frame().pushHandle(null);
        operands(mutator).add(Value.of(null));
      }
      thread.invoke(callee, operands(mutator).remove(0));
    }
  }

  private static boolean hasLocal(Mutator mutator, int local) {
    return local < modelFrame(mutator).method().maxLocals();
  }

  private static ModelFrame modelFrame(Mutator mutator) {
    return mutator.thread().modelFrame();
  }

  private static List<Value> operands(Mutator mutator) {
    return modelFrame(mutator).operands();
  }
}
