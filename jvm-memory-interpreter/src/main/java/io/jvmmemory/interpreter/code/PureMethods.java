package io.jvmmemory.interpreter.code;

import io.jvmmemory.classes.JvmMethod;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Knows the static methods that do nothing but compute a double from a double. */
public interface PureMethods {
  /** Returns what {@code method} computes, or null if it must be called. */
  @Nullable DoubleUnaryOperator functionOf(JvmMethod method);
}
