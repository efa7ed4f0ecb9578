package io.jvmmemory.interpreter.code;

import io.jvmmemory.classes.ConstantSlot;
import io.jvmmemory.classes.JvmClass;

/** Computes a value without changing anything, and without a safepoint. */
abstract class Expression {
  final Kind kind;

  Expression(Kind kind) {
    this.kind = kind;
  }

  /** Returns the value as {@link Kind} carries it. */
  abstract long evaluate(Context context);

  // Most operands are locals or numbers, and these spare them the virtual call.

  final int asInt(Context context) {
    return this instanceof Local local
        ? context.frame.getInt(local.index)
        : (int) (this instanceof Literal literal ? literal.bits : evaluate(context));
  }

  final long asReference(Context context) {
    return this instanceof Local local
        ? context.frame.getReference(local.index)
        : evaluate(context);
  }

  final long asAny(Context context) {
    return this instanceof Literal literal ? literal.bits : evaluate(context);
  }

  /** A number, or null. */
  static final class Literal extends Expression {
    final long bits;

    Literal(Kind kind, long bits) {
      super(kind);
      this.bits = bits;
    }

    static Literal of(float value) {
      return new Literal(Kind.FLOAT, Float.floatToRawIntBits(value));
    }

    static Literal of(double value) {
      return new Literal(Kind.DOUBLE, Double.doubleToRawLongBits(value));
    }

    @Override
    long evaluate(Context context) {
      return bits;
    }
  }

  /** A local variable. */
  static final class Local extends Expression {
    final int index;

    Local(Kind kind, int index) {
      super(kind);
      this.index = index;
    }

    @Override
    long evaluate(Context context) {
      return kind.load(context.frame, index);
    }
  }

  /** A value that an earlier instruction left on the operand stack. */
  static final class Operand extends Expression {
    private final int depth;

    Operand(Kind kind, int depth) {
      super(kind);
      this.depth = depth;
    }

    @Override
    long evaluate(Context context) {
      return kind.peek(context.frame, depth);
    }
  }

  /** A string or class that the run-time constant pool has resolved. */
  static final class Resolved extends Expression {
    private final ConstantSlot slot;

    Resolved(ConstantSlot slot) {
      super(Kind.REFERENCE);
      this.slot = slot;
    }

    @Override
    long evaluate(Context context) {
      return context.raw.getConstant(slot);
    }
  }

  /** The object that holds a class's static fields. */
  static final class Statics extends Expression {
    private final JvmClass type;

    Statics(JvmClass type) {
      super(Kind.REFERENCE);
      this.type = type;
    }

    @Override
    long evaluate(Context context) {
      return context.raw.mirror(type);
    }
  }
}
