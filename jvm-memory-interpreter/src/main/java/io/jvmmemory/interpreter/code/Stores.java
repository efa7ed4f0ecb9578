package io.jvmmemory.interpreter.code;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.thread.Frame;

/** The statements that write a local variable or the heap. */
final class Stores {
  private Stores() {}

  /** {@code istore} and its kin. */
  static final class Local extends Statement {
    private final int index;
    private final Expression value;

    Local(Run run, int index, Expression value) {
      super(run);
      this.index = index;
      this.value = value;
    }

    @Override
    public Instruction execute(Context context) {
      value.kind.store(context.frame, index, value.asAny(context));
      consume(context);
      return next();
    }
  }

  /** {@code astore} straight from the operand stack, where the value may be a return address. */
  static final class Popped extends Statement {
    private final int index;

    Popped(Run run, int index) {
      super(run);
      this.index = index;
    }

    @Override
    public Instruction execute(Context context) {
      context.frame.popToLocal(index);
      return next();
    }
  }

  /** {@code iinc}. */
  static final class Increment extends Statement {
    private final int index;
    private final int amount;

    Increment(Run run, int index, int amount) {
      super(run);
      this.index = index;
      this.amount = amount;
    }

    @Override
    public Instruction execute(Context context) {
      Frame frame = context.frame;
      frame.setInt(index, frame.getInt(index) + amount);
      return next();
    }
  }

  /** {@code putfield} and {@code putstatic}. */
  static final class Field extends Statement {
    private final Expression holder;
    private final JvmField field;
    private final Expression value;

    Field(Run run, Expression holder, JvmField field, Expression value) {
      super(run);
      this.holder = holder;
      this.field = field;
      this.value = Conversion.narrowed(value, field.type().descriptor());
    }

    @Override
    public Instruction execute(Context context) {
      long object = holder.asReference(context);
      long bits = value.asAny(context);
      value.kind.set(context.raw, Fault.nonNull(object, pc), field, bits);
      consume(context);
      return next();
    }
  }

  /** {@code iastore} and its kin. */
  static final class Element extends Statement {
    private final Expression array;
    private final Expression index;
    private final Expression value;

    /** Whether this is {@code bastore}, which serves arrays of booleans too. */
    private final boolean ofBytes;

    Element(Run run, Expression array, Expression index, Expression value, char descriptor) {
      super(run);
      this.array = array;
      this.index = index;
      this.value = Conversion.narrowed(value, descriptor);
      ofBytes = descriptor == 'B';
    }

    @Override
    public Instruction execute(Context context) {
      long object = array.asReference(context);
      int at = index.asInt(context);
      long bits = value.asAny(context);
      Fault.nonNull(object, pc);
      if (ofBytes && bits >>> 1 != 0 && holdsBooleans(context.raw.typeOf(object))) {
        bits &= 1;
      }
      try {
        value.kind.set(context.raw, object, at, bits);
      } catch (ArrayIndexOutOfBoundsException | ArrayStoreException e) {
        throw new Fault(pc, e);
      }
      consume(context);
      return next();
    }

    private static boolean holdsBooleans(JvmClass array) {
      return array.elementType().orElse(null) == ValueType.BOOLEAN;
    }
  }
}
