package io.jvmmemory.interpreter.vm;

import java.util.function.DoubleUnaryOperator;

/** The body of a static method that does nothing but compute a double from a double. */
public record PureNative(DoubleUnaryOperator function) implements Native {
  @Override
  public void run(Call call) {
    call.frame.pushDouble(function.applyAsDouble(call.frame.getDouble(0)));
  }
}
