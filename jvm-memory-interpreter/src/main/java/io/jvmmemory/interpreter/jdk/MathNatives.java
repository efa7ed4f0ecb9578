package io.jvmmemory.interpreter.jdk;

import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.interpreter.vm.Library;
import io.jvmmemory.interpreter.vm.Native;
import io.jvmmemory.interpreter.vm.PureNative;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Floating point. The host is the same JDK, so it gives the guest the very results that {@code
 * java} would, also where HotSpot's {@code Math} differs from {@code StrictMath}.
 */
final class MathNatives implements Library {
  @Override
  public @Nullable Native find(String name, JvmMethod method) {
    return switch (name) {
      case "java.lang.Float.floatToRawIntBits" ->
          call -> call.push(Float.floatToRawIntBits(call.frame.getFloat(0)));
      case "java.lang.Float.intBitsToFloat" ->
          call -> call.frame.pushFloat(Float.intBitsToFloat(call.intAt(0)));
      case "java.lang.Double.doubleToRawLongBits" ->
          call -> call.pushLong(Double.doubleToRawLongBits(call.frame.getDouble(0)));
      case "java.lang.Double.longBitsToDouble" ->
          call -> call.frame.pushDouble(Double.longBitsToDouble(call.longAt(0)));
      case "java.lang.Math.sin" -> unary(Math::sin);
      case "java.lang.Math.cos" -> unary(Math::cos);
      case "java.lang.Math.tan" -> unary(Math::tan);
      case "java.lang.Math.tanh" -> unary(Math::tanh);
      case "java.lang.Math.cbrt" -> unary(Math::cbrt);
      case "java.lang.Math.exp" -> unary(Math::exp);
      case "java.lang.Math.log" -> unary(Math::log);
      case "java.lang.Math.log10" -> unary(Math::log10);
      case "java.lang.Math.pow" -> binary(Math::pow);
      case "java.lang.Math.sqrt", "java.lang.StrictMath.sqrt" -> unary(Math::sqrt);
      case "java.lang.StrictMath.sin" -> unary(StrictMath::sin);
      case "java.lang.StrictMath.cos" -> unary(StrictMath::cos);
      case "java.lang.StrictMath.tan" -> unary(StrictMath::tan);
      case "java.lang.StrictMath.asin" -> unary(StrictMath::asin);
      case "java.lang.StrictMath.acos" -> unary(StrictMath::acos);
      case "java.lang.StrictMath.atan" -> unary(StrictMath::atan);
      case "java.lang.StrictMath.sinh" -> unary(StrictMath::sinh);
      case "java.lang.StrictMath.cosh" -> unary(StrictMath::cosh);
      case "java.lang.StrictMath.tanh" -> unary(StrictMath::tanh);
      case "java.lang.StrictMath.log" -> unary(StrictMath::log);
      case "java.lang.StrictMath.log10" -> unary(StrictMath::log10);
      case "java.lang.StrictMath.log1p" -> unary(StrictMath::log1p);
      case "java.lang.StrictMath.expm1" -> unary(StrictMath::expm1);
      case "java.lang.StrictMath.atan2" -> binary(StrictMath::atan2);
      case "java.lang.StrictMath.IEEEremainder" -> binary(StrictMath::IEEEremainder);
      default -> null;
    };
  }

  private static Native unary(DoubleUnaryOperator function) {
    return new PureNative(function);
  }

  private static Native binary(DoubleBinaryOperator function) {
    return call ->
        call.frame.pushDouble(
            function.applyAsDouble(call.frame.getDouble(0), call.frame.getDouble(2)));
  }
}
