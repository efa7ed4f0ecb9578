package io.jvmmemory.testkit;

import static java.util.stream.Collectors.joining;

import io.jvmmemory.layout.HeapGeometry;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a program as imports and a statement. */
final class JavaSource {
  private final Map<String, Class<?>> imports = new HashMap<>();

  private JavaSource() {}

  /** Returns source that runs the program in a class that has {@code suite()}. */
  static String of(MutatorProgram program) {
    JavaSource source = new JavaSource();
    String statement =
        """
        suite().run(new %s(
            new %s(
                suite().collector(),
                options -> %s.of(%s),
                %s),
            %s.of(%s)));
        """
            .formatted(
                source.name(MutatorProgram.class),
                source.name(HeapSetup.class),
                source.name(HeapGeometry.class),
                source.lines(program.setup().geometry().generations(), 12),
                source.expression(program.setup().flags()),
                source.name(List.class),
                source.lines(program.operations(), 8));
    return source.imports.values().stream()
        .filter(type -> !type.getPackageName().isEmpty())
        .map(type -> "import " + type.getCanonicalName() + ";\n")
        .sorted()
        .collect(joining("", "", "\n" + statement));
  }

  private String lines(List<?> values, int indent) {
    return values.stream()
        .map(value -> "\n" + " ".repeat(indent) + expression(value))
        .collect(joining(","));
  }

  private String expression(@Nullable Object value) {
    if (value == null || value instanceof Integer || value instanceof Boolean) {
      return String.valueOf(value);
    } else if (value instanceof Long) {
      return value + "L";
    } else if (value instanceof Byte || value instanceof Short) {
      return (value instanceof Byte ? "(byte) " : "(short) ") + value;
    } else if (value instanceof Float || value instanceof Double) {
      return value.getClass().getSimpleName() + ".valueOf(\"" + value + "\")";
    } else if (value instanceof Character character) {
      return "'" + escape(character) + "'";
    } else if (value instanceof String text) {
      return text.chars().mapToObj(JavaSource::escape).collect(joining("", "\"", "\""));
    } else if (value instanceof Enum<?> constant) {
      return name(constant.getDeclaringClass()) + "." + constant.name();
    } else if (value instanceof List<?> list) {
      return name(List.class) + ".of" + arguments(list);
    }
    return Operands.of(value)
        .map(operands -> "new " + name(value.getClass()) + arguments(Arrays.asList(operands)))
        .orElseGet(() -> "/* not an accessible record: */ " + value);
  }

  private String arguments(List<?> values) {
    return values.stream().map(this::expression).collect(joining(", ", "(", ")"));
  }

  private String name(Class<?> type) {
    String qualified = type.getCanonicalName();
    boolean simple =
        qualified == null
            || imports.computeIfAbsent(type.getSimpleName(), unused -> type).equals(type);
    return simple ? type.getSimpleName() : qualified;
  }

  private static String escape(int character) {
    if (character == '"' || character == '\'' || character == '\\') {
      return "\\" + (char) character;
    }
    // A Unicode escape of a line break would end the line.
    return String.format(
        Locale.ROOT, character < ' ' ? "\\%03o" : character > '~' ? "\\u%04x" : "%c", character);
  }
}
