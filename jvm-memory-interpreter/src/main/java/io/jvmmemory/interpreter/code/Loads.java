package io.jvmmemory.interpreter.code;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/** The expressions that read the heap. */
final class Loads {
  private Loads() {}

  /** {@code getstatic}. */
  static final class Static extends Expression {
    private final JvmClass owner;
    private final JvmField field;

    Static(JvmField field) {
      super(Kind.of(field.type()));
      owner = field.owner();
      this.field = field;
    }

    @Override
    long evaluate(Context context) {
      return kind.get(context.raw, context.raw.mirror(owner), field);
    }
  }

  /** {@code getfield}. */
  static final class Field extends Expression {
    private final int pc;
    private final Expression holder;
    private final JvmField field;

    Field(int pc, Expression holder, JvmField field) {
      super(Kind.of(field.type()));
      this.pc = pc;
      this.holder = holder;
      this.field = field;
    }

    @Override
    long evaluate(Context context) {
      return kind.get(context.raw, Fault.nonNull(holder.asReference(context), pc), field);
    }
  }

  /** {@code iaload} and its kin. */
  static final class Element extends Expression {
    private final int pc;
    private final Expression array;
    private final Expression index;

    Element(Kind kind, int pc, Expression array, Expression index) {
      super(kind);
      this.pc = pc;
      this.array = array;
      this.index = index;
    }

    @Override
    long evaluate(Context context) {
      long object = array.asReference(context);
      int at = index.asInt(context);
      try {
        return kind.get(context.raw, Fault.nonNull(object, pc), at);
      } catch (ArrayIndexOutOfBoundsException e) {
        throw new Fault(pc, e);
      }
    }
  }

  /** {@code arraylength}. */
  static final class Length extends Expression {
    private final int pc;
    private final Expression array;

    Length(int pc, Expression array) {
      super(Kind.INT);
      this.pc = pc;
      this.array = array;
    }

    @Override
    long evaluate(Context context) {
      return context.raw.length(Fault.nonNull(array.asReference(context), pc));
    }
  }

  /** {@code checkcast} and {@code instanceof}. */
  static final class TypeTest extends Expression {
    private final int pc;
    private final Expression operand;
    private final JvmClass wanted;
    private @Nullable JvmClass lastAccepted;

    TypeTest(boolean isCast, int pc, Expression operand, JvmClass wanted) {
      super(isCast ? Kind.REFERENCE : Kind.INT);
      this.pc = pc;
      this.operand = operand;
      this.wanted = wanted;
    }

    @Override
    long evaluate(Context context) {
      long object = operand.asReference(context);
      if (object == RawAccess.NULL) {
        return 0;
      }
      JvmClass actual = context.raw.typeOf(object);
      boolean accepted = actual == wanted || actual == lastAccepted || accepts(actual);
      if (kind == Kind.INT) {
        return accepted ? 1 : 0;
      }
      if (!accepted) {
        throw new Fault(pc, ClassCastException.class, context.castFailure(actual, wanted));
      }
      return object;
    }

    private boolean accepts(JvmClass actual) {
      boolean accepted = actual.isSubtypeOf(wanted);
      if (accepted) {
        lastAccepted = actual;
      }
      return accepted;
    }
  }
}
