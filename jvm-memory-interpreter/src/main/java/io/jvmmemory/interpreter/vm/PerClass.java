package io.jvmmemory.interpreter.vm;

import io.jvmmemory.classes.JvmClass;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Host data about guest classes, computed on demand, and dropped some time after they unload. */
public final class PerClass<T> {
  private static final int FIRST_SWEEP = 256;

  private final Function<JvmClass, T> compute;
  private final Map<JvmClass, T> values = new HashMap<>();
  private int sweepAt = FIRST_SWEEP;

  public PerClass(Function<JvmClass, T> compute) {
    this.compute = compute;
  }

  public T get(JvmClass type) {
    T value = values.get(type);
    if (value == null) {
      if (values.size() >= sweepAt) {
        values.keySet().removeIf(known -> known.loader().isUnloaded());
        sweepAt = Math.max(FIRST_SWEEP, 2 * values.size());
      }
      value = compute.apply(type);
      values.put(type, value);
    }
    return value;
  }
}
