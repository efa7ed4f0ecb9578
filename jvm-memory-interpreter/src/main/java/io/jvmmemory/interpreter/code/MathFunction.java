package io.jvmmemory.interpreter.code;

import java.util.function.DoubleUnaryOperator;

/** A call of a function such as {@code Math.sqrt}, which needs no frame unless it is stepped. */
final class MathFunction extends Expression {
  private final DoubleUnaryOperator function;
  private final Expression argument;

  MathFunction(DoubleUnaryOperator function, Expression argument) {
    super(Kind.DOUBLE);
    this.function = function;
    this.argument = argument;
  }

  @Override
  long evaluate(Context context) {
    double value = Double.longBitsToDouble(argument.asAny(context));
    return Double.doubleToRawLongBits(function.applyAsDouble(value));
  }
}
