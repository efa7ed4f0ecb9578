package io.jvmmemory.lab.report.steps;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.interpreter.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides how much of an object is worth showing, and reads that. */
final class Contents {
  /** How an object is drawn. */
  enum Shape {
    /** A string, box, string builder or class: one text. */
    TEXT,
    /** An array of primitives. */
    VALUES,
    /** An array of references. */
    ELEMENTS,
    /** An object of the program. */
    OWN,
    /** A collection of the JDK or a part of one, which is followed to its end. */
    CONTAINER,
    /** A {@code java.lang.ref.Reference}, which does not keep its referent alive. */
    REFERENCE,
    /** Any other object of the JDK. Those that it refers to in turn are left out. */
    OPAQUE
  }

  /** A slot whose value is a text, or else a {@link HeapObject}. */
  record Part(String name, Object value) {}

  /** What is shown of an object, and how many fields or elements are not. */
  record Shown(@Nullable String text, List<Part> parts, int more) {}

  private record Plan(String name, Shape shape, List<JvmField> fields, int more) {}

  static final int MAX_PARTS = 32;
  private static final int MAX_OPAQUE_FIELDS = 6;
  private static final int MAX_SCANNED_ELEMENTS = 256;

  private static final String REFERENCE = "java.lang.ref.Reference";
  private static final String BUILDER = "java.lang.AbstractStringBuilder";
  private static final Set<String> TEXTS =
      Set.of(
          "java.lang.String",
          "java.lang.Class",
          BUILDER,
          "java.lang.Boolean",
          "java.lang.Character",
          "java.lang.Byte",
          "java.lang.Short",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Float",
          "java.lang.Double");
  private static final Set<String> CONTAINERS =
      Set.of(
          "java.util.Collection",
          "java.util.Map",
          "java.util.Map$Entry",
          "java.util.Iterator",
          "java.util.Optional",
          "java.util.concurrent.atomic.AtomicReference");

  /** Of these classes, only the fields that mean something to a program are shown. */
  private static final Map<String, Set<String>> CHOSEN_FIELDS =
      Map.of(
          "java.lang.Thread",
          Set.of("name", "target"),
          "java.lang.Throwable",
          Set.of("detailMessage", "cause"),
          "java.lang.Enum",
          Set.of("name", "ordinal"),
          "java.lang.ClassLoader",
          Set.of(),
          "java.lang.ref.SoftReference",
          Set.of(),
          REFERENCE,
          Set.of("referent"));

  /** Where maps keep their views. */
  private static final Set<String> CACHES = Set.of("keySet", "values", "entrySet");

  private final Map<JvmClass, Plan> plans = new HashMap<>();

  Shape shapeOf(JvmClass type) {
    return planFor(type).shape();
  }

  String nameOf(JvmClass type) {
    return planFor(type).name();
  }

  Shown of(HeapObject object) {
    Plan plan = planFor(object.type());
    return switch (plan.shape()) {
      case TEXT -> new Shown(textOf(object), List.of(), 0);
      case VALUES -> values(object);
      case ELEMENTS -> elements(object);
      default -> new Shown(null, fields(object, plan.fields()), plan.more());
    };
  }

  static List<Part> fields(HeapObject object, List<JvmField> fields) {
    List<Part> parts = new ArrayList<>(fields.size());
    for (JvmField field : fields) {
      Object value =
          field.type() == ValueType.REFERENCE
              ? object.reference(field)
              : Text.primitive(field.type().descriptor(), object.bits(field));
      // A throwable that is its own cause has none.
      if (!object.equals(value) || !field.owner().name().equals("java.lang.Throwable")) {
        parts.add(new Part(Text.shortened(field.name()), value == null ? "null" : value));
      }
    }
    return parts;
  }

  private Plan planFor(JvmClass type) {
    return plans.computeIfAbsent(type, Contents::plan);
  }

  private static Plan plan(JvmClass type) {
    Shape shape = classify(type);
    List<JvmField> fields = type.instanceFields().stream().filter(Contents::isTelling).toList();
    int shown = Math.min(fields.size(), shape == Shape.OPAQUE ? MAX_OPAQUE_FIELDS : MAX_PARTS);
    return new Plan(Text.name(type), shape, fields.subList(0, shown), fields.size() - shown);
  }

  private static Shape classify(JvmClass type) {
    if (type.isArray()) {
      return type.componentClass().isPresent() ? Shape.ELEMENTS : Shape.VALUES;
    } else if (inherits(type, Set.of(REFERENCE))) {
      return Shape.REFERENCE;
    } else if (type.loader().parent().isPresent()) {
      return Shape.OWN;
    } else if (inherits(type, TEXTS)) {
      return Shape.TEXT;
    }
    boolean isNode = type.name().startsWith("java.util.") && type.name().endsWith("$Node");
    return isNode || inherits(type, CONTAINERS) ? Shape.CONTAINER : Shape.OPAQUE;
  }

  private static boolean inherits(JvmClass type, Set<String> names) {
    return names.contains(type.name())
        || type.superclass().filter(parent -> inherits(parent, names)).isPresent()
        || type.interfaces().stream().anyMatch(parent -> inherits(parent, names));
  }

  private static boolean isTelling(JvmField field) {
    Set<String> chosen = CHOSEN_FIELDS.get(field.owner().name());
    return chosen != null
        ? chosen.contains(field.name())
        : Program.owns(field.owner()) || !CACHES.contains(field.name());
  }

  static String textOf(HeapObject object) {
    JvmClass type = object.type();
    if (type.name().equals("java.lang.Class")) {
      return object.mirroredClass().map(mirrored -> Text.name(mirrored) + ".class").orElse("class");
    }
    JvmField value = type.field("value");
    if (value.type() != ValueType.REFERENCE) {
      return Text.primitive(value.type().descriptor(), object.bits(value));
    }
    HeapObject bytes = object.reference(value);
    if (bytes == null) {
      return "not yet constructed";
    }
    // A compact string (JEP 254) is in Latin-1, or else in little-endian UTF-16.
    int shift = object.bits(type.field("coder")) == 0 ? 0 : 1;
    long length = bytes.length() >> shift;
    if (!type.name().equals("java.lang.String")) {
      length = Math.min(length, object.bits(type.field("count")));
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < Math.min(length, Text.MAX_LENGTH + 1); i++) {
      long high = shift == 0 ? 0 : bytes.bits(2 * i + 1) << Byte.SIZE;
      text.append((char) (high | (bytes.bits(i << shift) & 0xFF)));
    }
    return Text.quoted(text.toString(), '"');
  }

  /** In an array that is too long to show whole, a run of zeros is one part. */
  private static Shown values(HeapObject array) {
    char type = array.type().elementType().orElseThrow().descriptor();
    List<Part> parts = new ArrayList<>();
    int end = Math.min(array.length(), MAX_PARTS);
    int next = 0;
    while (next < end) {
      int first = next++;
      long bits = array.bits(first);
      while (bits == 0 && end < array.length() && next < end && array.bits(next) == 0) {
        next++;
      }
      parts.add(new Part(indices(first, next), Text.primitive(type, bits)));
    }
    return new Shown(null, parts, array.length() - end);
  }

  private static String indices(int first, int end) {
    return end - first == 1 ? String.valueOf(first) : first + "–" + (end - 1);
  }

  /** A run of nulls is one part. */
  private static Shown elements(HeapObject array) {
    int end = Math.min(array.length(), MAX_SCANNED_ELEMENTS);
    List<Part> parts = new ArrayList<>();
    int next = 0;
    while (next < end && parts.size() < MAX_PARTS) {
      int first = next++;
      HeapObject element = array.reference(first);
      while (element == null && next < end && array.reference(next) == null) {
        next++;
      }
      parts.add(new Part(indices(first, next), element == null ? "null" : element));
    }
    return new Shown(null, parts, array.length() - next);
  }
}
