package io.jvmmemory.interpreter.code;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.RawAccess;

/** The instructions that create objects (JVMS 2.11.5). */
final class Allocations {
  private Allocations() {}

  /** {@code new}. */
  static final class Instance extends Statement {
    private final JvmClass type;

    Instance(Run run, JvmClass type) {
      super(run);
      this.type = type;
    }

    @Override
    public Instruction execute(Context context) {
      context.frame.setPc(pc);
      context.frame.pushReference(context.raw.allocate(type));
      return next();
    }
  }

  /** {@code newarray}, {@code anewarray} and {@code multianewarray}. */
  static final class Array extends Statement {
    private final JvmClass type;
    private final int dimensions;

    Array(Run run, JvmClass type, int dimensions) {
      super(run);
      this.type = type;
      this.dimensions = dimensions;
    }

    @Override
    public Instruction execute(Context context) {
      Frame frame = context.frame;
      frame.setPc(pc);
      if (dimensions == 1) {
        frame.pushReference(context.raw.allocateArray(type, checked(frame.popInt())));
        return next();
      }
      int[] lengths = new int[dimensions];
      for (int i = 0; i < dimensions; i++) {
        lengths[i] = checked(frame.peekInt(dimensions - 1 - i));
      }
      frame.drop(dimensions);
      push(context, type, lengths, 0);
      return next();
    }

    /** The lengths have left room on the operand stack for one array of each dimension. */
    private static void push(Context context, JvmClass type, int[] lengths, int dimension) {
      Frame frame = context.frame;
      RawAccess raw = context.raw;
      frame.pushReference(raw.allocateArray(type, lengths[dimension]));
      for (int i = 0; dimension + 1 < lengths.length && i < lengths[dimension]; i++) {
        push(context, type.componentClass().orElseThrow(), lengths, dimension + 1);
        long inner = frame.popReference();
        raw.setReference(frame.peekReference(0), i, inner);
      }
    }

    private int checked(int length) {
      if (length < 0) {
        throw new Fault(pc, NegativeArraySizeException.class, Integer.toString(length));
      }
      return length;
    }
  }
}
