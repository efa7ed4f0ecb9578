package io.jvmmemory.impl.thread;

import io.jvmmemory.error.OperandStackException;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeMethod;
import io.jvmmemory.impl.heap.FrameRoots;
import io.jvmmemory.impl.roots.RootSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The frames of one thread. All their slots lie in one array, where a frame's locals start at its
 * caller's outgoing operands and its own operands follow. Every slot below {@link #top} is in use,
 * so the roots are found in one pass.
 */
abstract class FrameRecords implements RootSource {
  private static final long[] NO_SLOTS = {};
  private static final Activation[] NO_ACTIVATIONS = {};

  final String threadName;

  long[] slots = NO_SLOTS;
  int top;
  int depth;

  Activation[] activations = NO_ACTIVATIONS;

  FrameRecords(String threadName) {
    this.threadName = threadName;
  }

  /** Returns whether the arrays can take another frame whose slots end at {@code limit}. */
  final boolean hasCapacity(int limit) {
    return limit <= slots.length && depth < activations.length;
  }

  final void growCapacity(int limit, RuntimeMethod method) {
    if (limit > slots.length) {
      slots = Arrays.copyOf(slots, limit + limit / 2);
    }
    if (depth == activations.length) {
      Activation[] grown = Arrays.copyOf(activations, depth + depth / 2 + 1);
      for (int frame = depth; frame < grown.length; frame++) {
        grown[frame] = new Activation(method);
      }
      activations = grown;
    }
  }

  final RuntimeMethod method(int frame) {
    return activations[frame].method;
  }

  final long serial(int frame) {
    return activations[frame].serial;
  }

  final int base(int frame) {
    return activations[frame].base;
  }

  final int operandBase(int frame) {
    return activations[frame].operandBase;
  }

  /** Returns the end of a frame's operands; in a caller, without the arguments that it passed. */
  final int operandEnd(int frame) {
    return frame == depth - 1 ? top : base(frame + 1);
  }

  final int pc(int frame) {
    return activations[frame].pc;
  }

  final void setPc(int frame, int pc) {
    activations[frame].pc = pc;
  }

  final int returnAddress(int frame) {
    return activations[frame].returnAddress;
  }

  /** Returns where a local variable of {@code width} slots is. */
  final int local(int frame, int index, int width) {
    RuntimeMethod method = method(frame);
    if (index < 0 || index > method.maxLocals() - width) {
      throw new IndexOutOfBoundsException(
          method
              + " has "
              + method.maxLocals()
              + " locals, so none of "
              + width
              + " slots at index "
              + index);
    }
    return base(frame) + index;
  }

  /** Returns where an operand of {@code width} slots is that has {@code above} slots above it. */
  final int operand(int frame, int above, int width) {
    if (above < 0 || above > operandEnd(frame) - operandBase(frame) - width) {
      throw underflow(frame, above + width);
    }
    return operandEnd(frame) - above - width;
  }

  final OperandStackException underflow(int frame, int needed) {
    int count = operandEnd(frame) - operandBase(frame);
    return new OperandStackException(
        "Operand stack underflow: "
            + method(frame)
            + " has "
            + count
            + " slots on it, not "
            + needed);
  }

  final OperandStackException overflow(int frame) {
    return new OperandStackException(
        "Operand stack overflow: "
            + method(frame)
            + " has room for "
            + method(frame).maxStack()
            + " slots");
  }

  /** Returns where each frame is, the current one first. */
  final List<StackTraceElement> stackTrace() {
    StackTraceElement[] trace = new StackTraceElement[depth];
    for (int frame = 0; frame < depth; frame++) {
      trace[depth - 1 - frame] = method(frame).placeOf(pc(frame));
    }
    return List.of(trace);
  }

  final void forEachClass(Consumer<RuntimeClass> visitor) {
    for (int frame = 0; frame < depth; frame++) {
      visitor.accept(method(frame).owner());
    }
  }

  @Override
  public final void update(int lowest, IntUnaryOperator newValue) {
    for (int at = 0; at < top; at++) {
      int object = objectAt(at);
      if (object != 0 && object >= lowest) {
        slots[at] = Slots.of(Slots.REFERENCE, newValue.applyAsInt(object));
      }
    }
  }

  @Override
  public final void describe(Sink sink) {
    for (int frame = depth - 1; frame >= 0; frame--) {
      for (int at = base(frame); at < operandEnd(frame); at++) {
        if (objectAt(at) != 0) {
          sink.accept(Root.Kind.FRAME, slotName(frame, at), objectAt(at));
        }
      }
    }
  }

  final List<FrameRoots> frameRoots() {
    List<FrameRoots> frames = new ArrayList<>();
    for (int frame = depth - 1; frame >= 0; frame--) {
      IntStream objects = IntStream.range(base(frame), operandEnd(frame)).map(this::objectAt);
      frames.add(
          new FrameRoots(
              method(frame), pc(frame), objects.filter(object -> object != 0).boxed().toList()));
    }
    return frames;
  }

  private Supplier<String> slotName(int frame, int at) {
    return () ->
        (at < operandBase(frame)
                ? "local " + (at - base(frame))
                : "operand " + (at - operandBase(frame)))
            + " of "
            + method(frame)
            + " in thread \""
            + threadName
            + "\"";
  }

  private int objectAt(int at) {
    return Slots.kindOf(slots[at]) == Slots.REFERENCE ? (int) slots[at] : 0;
  }
}
