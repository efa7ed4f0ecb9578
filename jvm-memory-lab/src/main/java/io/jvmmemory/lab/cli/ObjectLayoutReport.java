package io.jvmmemory.lab.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassSource;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the bytes of an instance go.
 *
 * @param instanceBytes for an array class, the size of an empty array
 * @param fields inherited ones first, each class's in the order declared
 * @param elementBytes the size of an element, if this is an array class
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ObjectLayoutReport(
    String name,
    int instanceBytes,
    int paddingBytes,
    List<Field> fields,
    @Nullable Integer elementBytes) {
  private static final int MARK_BYTES = 8;
  private static final int HEADER_BYTES = 12;

  record Field(String owner, String name, String descriptor, int offset, int bytes) {}

  /** Lays out a class of the running JDK or of {@code classPath}. */
  static ObjectLayoutReport of(String className, @Nullable String classPath) {
    try (Jvm jvm = Jvm.builder().flags("-Xmx16m").bootClasses(ClassSource.runningJdk()).build()) {
      JvmClassLoader loader = jvm.methodArea().bootLoader();
      if (classPath != null) {
        loader = jvm.methodArea().newLoader("app", loader, RunLine.classesOn(classPath));
      }
      JvmClass type = loader.load(binaryName(className));
      if (type.isInterface()) {
        throw new UsageException(type + " is an interface, which has no instances");
      }
      return of(type);

    } catch (LinkageException e) {
      String advice = e.kind() == NoClassDefFoundError.class ? "; " + whyNotFound(classPath) : "";
      throw new UsageException("cannot load " + className + ": " + e.getMessage() + advice);
    }
  }

  private static ObjectLayoutReport of(JvmClass type) {
    List<Field> fields =
        type.instanceFields().stream()
            .map(
                field ->
                    new Field(
                        field.owner().name(),
                        field.name(),
                        field.descriptor(),
                        field.offset(),
                        field.type().bytes()))
            .toList();
    int padding =
        type.isArray()
            ? 0
            : type.instanceBytes() - HEADER_BYTES - fields.stream().mapToInt(Field::bytes).sum();
    return new ObjectLayoutReport(
        type.name(),
        type.instanceBytes(),
        padding,
        fields,
        type.elementType().map(ValueType::bytes).orElse(null));
  }

  /** A missing entry of the class path is the likeliest reason for a missing class. */
  private static String whyNotFound(@Nullable String classPath) {
    try {
      if (classPath != null) {
        ClassSource.classPath(classPath);
      }
      return "give -cp, and write a nested class as Outer$Inner";
    } catch (IOException e) {
      return "on the class path, " + e.getMessage();
    }
  }

  /** Turns an array type as Java spells it, such as {@code int[]}, into its class's name. */
  private static String binaryName(String name) {
    int end = name.length();
    while (name.startsWith("[]", end - 2)) {
      end -= 2;
    }
    String element = name.substring(0, end);
    if (end == name.length()) {
      return name;
    }
    String descriptor =
        Stream.of(ValueType.values())
            .filter(
                type ->
                    type != ValueType.REFERENCE
                        && type.name().toLowerCase(Locale.ROOT).equals(element))
            .map(type -> String.valueOf(type.descriptor()))
            .findFirst()
            .orElse("L" + element + ";");
    return "[".repeat((name.length() - end) / 2) + descriptor;
  }

  void print(PrintWriter out) {
    Table table = new Table(2, "part", "type", "offset", "bytes");
    row(table, "(mark word)", "", 0, MARK_BYTES);
    row(table, "(class pointer)", "", MARK_BYTES, HEADER_BYTES - MARK_BYTES);
    if (elementBytes != null) {
      row(table, "(length)", "I", HEADER_BYTES, Integer.BYTES);
      row(table, "(each element)", name.substring(1), instanceBytes, elementBytes);
      table.print(out);
      out.println(
          name
              + ": "
              + instanceBytes
              + " + "
              + elementBytes
              + " x length bytes, padded to a multiple of 8");
      return;
    }
    int end = HEADER_BYTES;
    for (Field field : fields.stream().sorted(Comparator.comparingInt(Field::offset)).toList()) {
      row(table, "(padding)", "", end, field.offset() - end);
      row(
          table,
          field.owner() + "." + field.name(),
          field.descriptor(),
          field.offset(),
          field.bytes());
      end = field.offset() + field.bytes();
    }
    row(table, "(padding)", "", end, instanceBytes - end);
    table.print(out);
    out.println(name + ": " + instanceBytes + " bytes, of which " + paddingBytes + " are padding");
  }

  private static void row(Table table, String part, String type, int offset, int bytes) {
    if (bytes > 0) {
      table.row(part, type, Integer.toString(offset), Integer.toString(bytes));
    }
  }
}
