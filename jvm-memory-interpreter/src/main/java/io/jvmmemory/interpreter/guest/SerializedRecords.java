package io.jvmmemory.interpreter.guest;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream.GetField;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Rebuilds a serialized record by reflection, where the JDK combines method handles. */
final class SerializedRecords {
  private SerializedRecords() {}

  static Object construct(GetField fields) throws IOException, ReflectiveOperationException {
    Class<?> type = fields.getObjectStreamClass().forClass();
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    @Nullable Object[] values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      values[i] = valueOf(fields, components[i].getName(), types[i]);
    }
    Constructor<?> constructor = type.getDeclaredConstructor(types);
    constructor.setAccessible(true);
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException | IllegalArgumentException e) {
      Throwable cause =
          e instanceof InvocationTargetException thrown ? thrown.getTargetException() : e;
      if (cause instanceof Error error) {
        throw error;
      }
      throw (IOException) new InvalidObjectException(cause.getMessage()).initCause(cause);
    }
  }

  /** A component that the stream lacks gets its type's default. */
  private static @Nullable Object valueOf(GetField fields, String name, Class<?> type)
      throws IOException, ReflectiveOperationException {
    if (fields.getObjectStreamClass().getField(name) == null) {
      return Array.get(Array.newInstance(type, 1), 0);
    }
    return switch (type.descriptorString()) {
      case "Z" -> fields.get(name, false);
      case "B" -> fields.get(name, (byte) 0);
      case "C" -> fields.get(name, '\0');
      case "S" -> fields.get(name, (short) 0);
      case "I" -> fields.get(name, 0);
      case "J" -> fields.get(name, 0L);
      case "F" -> fields.get(name, 0f);
      case "D" -> fields.get(name, 0d);
      default -> fields.get(name, (Object) null);
    };
  }
}
