package io.jvmmemory.impl.classfile;

import io.jvmmemory.classes.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The grammar of names and descriptors (JVMS 4.2 and 4.3). */
public final class Descriptors {
  public static final int MAX_DIMENSIONS = 255;

  private Descriptors() {}

  /** Returns a class name as {@link Class#getName} spells it. */
  public static String binaryName(String name) {
    return name.replace('/', '.');
  }

  /** Returns a name or descriptor as a class file spells it. */
  public static String internalForm(String text) {
    return text.replace('.', '/');
  }

  public static boolean isClassName(String name) {
    String internal = internalForm(name);
    return !internal.isEmpty()
        && !internal.startsWith("/")
        && !internal.endsWith("/")
        && !internal.contains("//")
        && lacks(internal, ";[");
  }

  public static boolean isFieldName(String name) {
    return !name.isEmpty() && lacks(name, ".;[/");
  }

  public static boolean isMethodName(String name) {
    return name.equals("<init>")
        || name.equals("<clinit>")
        || (isFieldName(name) && lacks(name, "<>"));
  }

  public static boolean isFieldDescriptor(String descriptor) {
    return endOfType(descriptor, 0) == descriptor.length();
  }

  /** Returns the type of a well-formed field descriptor that starts with {@code first}. */
  public static ValueType typeOf(char first) {
    return switch (first) {
      case 'Z' -> ValueType.BOOLEAN;
      case 'B' -> ValueType.BYTE;
      case 'C' -> ValueType.CHAR;
      case 'S' -> ValueType.SHORT;
      case 'I' -> ValueType.INT;
      case 'F' -> ValueType.FLOAT;
      case 'J' -> ValueType.LONG;
      case 'D' -> ValueType.DOUBLE;
      default -> ValueType.REFERENCE;
    };
  }

  /** Returns the name of the class that a well-formed reference descriptor stands for. */
  public static String className(String descriptor) {
    return binaryName(
        descriptor.charAt(0) == 'L'
            ? descriptor.substring(1, descriptor.length() - 1)
            : descriptor);
  }

  /** Returns the types in a method descriptor, or null if it is malformed. */
  public static @Nullable Signature signature(String descriptor) {
    if (!descriptor.startsWith("(")) {
      return null;
    }
    List<ValueType> parameters = new ArrayList<>();
    int at = 1;
    while (!descriptor.startsWith(")", at)) {
      int end = endOfType(descriptor, at);
      if (end < 0) {
        return null;
      }
      parameters.add(typeOf(descriptor.charAt(at)));
      at = end;
    }
    String result = descriptor.substring(at + 1);
    if (result.equals("V")) {
      return new Signature(parameters, null);
    }
    return isFieldDescriptor(result) ? new Signature(parameters, typeOf(result.charAt(0))) : null;
  }

  /** Returns the index after the field type that starts at {@code start}, or -1 if none does. */
  private static int endOfType(String descriptor, int start) {
    int at = start;
    while (descriptor.startsWith("[", at)) {
      at++;
    }
    if (at >= descriptor.length() || at - start > MAX_DIMENSIONS) {
      return -1;
    }
    if (descriptor.charAt(at) != 'L') {
      return typeOf(descriptor.charAt(at)) == ValueType.REFERENCE ? -1 : at + 1;
    }
    int end = descriptor.indexOf(';', at);
    return end >= 0 && isClassName(descriptor.substring(at + 1, end)) ? end + 1 : -1;
  }

  private static boolean lacks(String text, String characters) {
    for (int i = 0; i < characters.length(); i++) {
      if (text.indexOf(characters.charAt(i)) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** The parameter types of a method, and its result type unless that is void. */
  public record Signature(List<ValueType> parameters, @Nullable ValueType result) {}

  /** Returns the classes that a well-formed descriptor names, as array elements too. */
  public static List<String> classNamesIn(String descriptor) {
    List<String> names = new ArrayList<>();
    for (int at = descriptor.indexOf('L'); at >= 0; ) {
      int end = descriptor.indexOf(';', at);
      names.add(binaryName(descriptor.substring(at + 1, end)));
      at = descriptor.indexOf('L', end);
    }
    return names;
  }
}
