package io.jvmmemory.impl.classes;

import io.jvmmemory.error.ForeignObjectException;
import org.jspecify.annotations.Nullable;

/** Refuses a mock, or any other implementation of an interface that only the runtime implements. */
public final class Foreign {
  private Foreign() {}

  /** Returns what to throw for a {@code value} of {@code type} that no runtime has made. */
  public static RuntimeException refusal(@Nullable Object value, Class<?> type) {
    String name = type.getSimpleName();
    return value == null
        ? new NullPointerException("The " + name + " is null")
        : new ForeignObjectException(
            "A %s must come from the runtime, and cannot be a %s"
                .formatted(name, value.getClass().getName()));
  }
}
