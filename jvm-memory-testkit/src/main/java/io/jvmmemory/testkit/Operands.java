package io.jvmmemory.testkit;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes records apart and puts them together, so that no operation needs code to shrink or print.
 */
final class Operands {
  private Operands() {}

  /** Returns the components of a record, unless it is none or its module hides it. */
  static Optional<Object[]> of(Object value) {
    if (!(value instanceof Record)) {
      return Optional.empty();
    }
    RecordComponent[] components = value.getClass().getRecordComponents();
    Object[] operands = new Object[components.length];
    for (int i = 0; i < operands.length; i++) {
      Method accessor = components[i].getAccessor();
      if (!accessor.trySetAccessible()) {
        return Optional.empty();
      }
      try {
        operands[i] = accessor.invoke(value);
      } catch (ReflectiveOperationException e) {
        throw new IllegalArgumentException("Cannot read " + accessor, e);
      }
    }
    return Optional.of(operands);
  }

  /** Returns values of the same type that are one step nearer to zero, the boldest first. */
  static List<?> simplerThan(@Nullable Object value) {
    Stream<?> simpler = Stream.empty();
    if (value instanceof Integer number) {
      simpler =
          Stream.of(0, number / 2, number - Integer.signum(number) * (1 + Math.abs(number / 8)));
    } else if (value instanceof Long number) {
      simpler = Stream.of(0L, (long) Long.signum(number));
    } else if (value instanceof Boolean) {
      simpler = Stream.of(false);
    } else if (value instanceof Enum<?> constant) {
      simpler = Stream.of(constant.getDeclaringClass().getEnumConstants()[0]);
    } else if (value instanceof String text && !text.isEmpty()) {
      simpler =
          Stream.of(
              "",
              text.substring(0, text.length() / 2),
              text.substring(1),
              text.substring(0, text.length() - 1));
    } else if (value instanceof Record) {
      simpler =
          of(value).stream()
              .flatMap(operands -> simplerRecords(value.getClass(), operands).stream());
    }
    return simpler.filter(other -> !other.equals(value)).distinct().toList();
  }

  private static List<Object> simplerRecords(Class<?> type, Object[] operands) {
    List<Object> records = new ArrayList<>();
    for (int i = 0; i < operands.length; i++) {
      for (Object operand : simplerThan(operands[i])) {
        Object[] changed = operands.clone();
        changed[i] = operand;
        construct(type, changed).ifPresent(records::add);
      }
    }
    return records;
  }

  private static Optional<Object> construct(Class<?> type, Object[] operands) {
    try {
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              Stream.of(type.getRecordComponents())
                  .map(RecordComponent::getType)
                  .toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      return Optional.of(canonical.newInstance(operands));
    } catch (InvocationTargetException refusedOperands) {
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("Cannot construct " + type, e);
    }
  }
}
