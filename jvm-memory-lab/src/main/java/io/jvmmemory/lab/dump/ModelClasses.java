package io.jvmmemory.lab.dump;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.error.LinkageException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The classes of a dump, defined in one runtime.
 *
 * <p>A dump has no interfaces and no declared types, so every reference field and element is an
 * {@code Object}. All classes share a loader of their own, in which the runtime gives none a
 * special meaning: a {@code WeakReference} is an ordinary object.
 */
final class ModelClasses {
  private static final String OBJECT = "java.lang.Object";
  private static final Pattern NOT_IN_CLASS_NAME =
      Pattern.compile("[;\\[#]|^\\.|\\.(?=\\.|\\z)|^\\z");
  private static final Pattern NOT_IN_FIELD_NAME = Pattern.compile("[;\\[#./]|^\\z");

  /** Receives the fields of an object. */
  @FunctionalInterface
  interface FieldVisitor {
    /** Receives a field, and its value in the dump: the bits of a primitive, or an id. */
    void visit(JvmField field, long value);
  }

  /**
   * A class with its fields in the order of the dump.
   *
   * @param above the nearest superclass that declares instance fields
   */
  private record Defined(
      DumpGraph.Type source,
      JvmClass type,
      List<JvmField> statics,
      List<JvmField> fields,
      @Nullable Defined above) {}

  private final DumpGraph graph;
  private final JvmClassLoader loader;
  private final List<Defined> defined = new ArrayList<>();
  private final Map<ValueType, JvmClass> arrays = new EnumMap<>(ValueType.class);
  private final Map<String, Integer> namesakes = new HashMap<>(Map.of(OBJECT, 1));

  ModelClasses(DumpGraph graph, MethodArea methodArea) {
    this.graph = graph;
    loader =
        methodArea.newPermanentLoader("dump", methodArea.bootLoader(), name -> Optional.empty());
    for (ValueType element : ValueType.values()) {
      arrays.put(element, methodArea.load("[" + descriptor(element)));
    }
    for (DumpGraph.Type type : graph.types) {
      if (type.described() != null) {
        defined.add(define(type, type.described()));
      }
    }
  }

  /** Returns the class of an instance, or the one that a class record stands for. */
  JvmClass classOf(int object) {
    return defined.get(graph.type(object).number()).type();
  }

  JvmClass arrayOf(ValueType element) {
    return requireNonNull(arrays.get(element));
  }

  /** Visits the fields of an instance, or the statics of a class. */
  void forEachField(int object, FieldVisitor visitor) {
    Defined type = defined.get(graph.type(object).number());
    if (graph.tag(object) == HprofParser.CLASS_DUMP) {
      visit(type.statics(), requireNonNull(type.source().described()).statics(), 0, visitor);
      return;
    }
    // A class's values come before those of its superclass.
    long end = graph.values(object) + type.source().valueBytes();
    for (Defined part = type; part != null; part = part.above()) {
      DumpGraph.Type source = part.source();
      List<DumpClass.Field> described = requireNonNull(source.described()).fields();
      visit(part.fields(), described, end - source.valueBytes(), visitor);
    }
  }

  private void visit(
      List<JvmField> fields, List<DumpClass.Field> described, long base, FieldVisitor visitor) {
    for (int i = 0; i < fields.size(); i++) {
      DumpClass.Field field = described.get(i);
      visitor.visit(fields.get(i), graph.value(base + field.position(), field.type()));
    }
  }

  private Defined define(DumpGraph.Type source, DumpClass described) {
    Defined superclass =
        source.superclass() == null ? null : defined.get(source.superclass().number());
    ClassDefinition definition =
        ClassDefinition.named(unique(source.name(), NOT_IN_CLASS_NAME, namesakes))
            .extending(superclass == null ? OBJECT : superclass.type().name());
    Map<String, Integer> fieldNames = new HashMap<>();
    for (DumpClass.Field field : described.statics()) {
      definition.staticField(fieldName(field, described, fieldNames), descriptor(field.type()));
    }
    for (DumpClass.Field field : described.fields()) {
      definition.field(fieldName(field, described, fieldNames), descriptor(field.type()));
    }
    JvmClass type;
    try {
      boolean isObject =
          source.name().equals(OBJECT) && superclass == null && definition.fields().isEmpty();
      type = isObject ? loader.load(OBJECT) : loader.define(definition);
    } catch (LinkageException e) {
      throw graph.file.bytes.error(described.offset(), "no JVM has this class: " + e.getMessage());
    }
    List<JvmField> all = type.declaredFields();
    int statics = described.statics().size();
    return new Defined(
        source,
        type,
        List.copyOf(all.subList(0, statics)),
        List.copyOf(all.subList(statics, all.size())),
        superclass == null || !superclass.fields().isEmpty() ? superclass : superclass.above());
  }

  private String fieldName(DumpClass.Field field, DumpClass owner, Map<String, Integer> taken) {
    return unique(graph.file.name(field.nameId(), owner), NOT_IN_FIELD_NAME, taken);
  }

  /** Returns a legal name, which from its second use on ends in {@code #2} and so on. */
  private static String unique(String name, Pattern illegal, Map<String, Integer> uses) {
    String legal = illegal.matcher(name.replace("[]", "$array")).replaceAll("_");
    int use = uses.merge(legal, 1, Integer::sum);
    return use == 1 ? legal : legal + "#" + use;
  }

  private static String descriptor(ValueType type) {
    return type == ValueType.REFERENCE ? "Ljava/lang/Object;" : String.valueOf(type.descriptor());
  }
}
