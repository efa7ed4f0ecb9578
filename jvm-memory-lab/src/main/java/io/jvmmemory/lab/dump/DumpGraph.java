package io.jvmmemory.lab.dump;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Memory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The objects of a dump, each checked against its class. Their values stay in the file's bytes. */
final class DumpGraph {
  static final int HEADER_BYTES = 12;
  static final int SMALLEST_OBJECT_BYTES = Memory.MIN_OBJECT_WORDS * Memory.WORD_BYTES;

  private static final int MAX_SUPERCLASSES = 1024;

  /**
   * A class with its superclasses resolved, or a kind of array that the dump need not describe.
   *
   * @param number its position in {@link #types}
   * @param name as in Java source, but with a nested class's {@code $}
   * @param valueBytes the size in the file of an instance's fields, inherited ones included
   * @param fieldBytes their size in the model
   */
  record Type(
      int number,
      String name,
      @Nullable DumpClass described,
      @Nullable Type superclass,
      int depth,
      long valueBytes,
      long fieldBytes) {}

  final HprofParser file;
  final ObjectIndex index;

  /** Each after its superclass. */
  final List<Type> types = new ArrayList<>();

  final long[] rootIds;

  private final DumpBytes bytes;
  private final int idBytes;
  private final Map<Long, Type> typesById = new HashMap<>();
  private final Map<ValueType, Type> arrayTypes = new EnumMap<>(ValueType.class);
  private final int[] typeNumbers;
  private long heapBytes;

  DumpGraph(HprofParser file) {
    this.file = file;
    index = file.index;
    bytes = file.bytes;
    idBytes = file.idBytes();
    rootIds = file.roots.build().toArray();
    file.classes.values().forEach(this::resolve);
    for (ValueType element : ValueType.values()) {
      Type type = new Type(types.size(), sourceName(element) + "[]", null, null, 0, 0, 0);
      types.add(type);
      arrayTypes.put(element, type);
    }
    typeNumbers = new int[index.count()];
    for (int object = 0; object < typeNumbers.length; object++) {
      typeNumbers[object] = findType(object).number();
      heapBytes += estimateBytes(object);
    }
  }

  /** Returns about how much room all objects and mirrors take in the model. */
  long heapBytes() {
    return heapBytes;
  }

  /** Returns the tag of an object's record. */
  int tag(int object) {
    return (int) bytes.get(index.offset(object), 1);
  }

  /** Returns the class of an object, or the class that it is. */
  Type type(int object) {
    return types.get(typeNumbers[object]);
  }

  boolean isArray(int object) {
    return tag(object) >= HprofParser.OBJECT_ARRAY_DUMP;
  }

  int length(int array) {
    return (int) bytes.get(details(array), 4);
  }

  ValueType element(int array) {
    return tag(array) == HprofParser.OBJECT_ARRAY_DUMP
        ? ValueType.REFERENCE
        : HprofParser.primitiveType(bytes.get(details(array) + 4, 1));
  }

  /** Returns where the values of an instance or array start. */
  long values(int object) {
    return details(object) + 4 + (tag(object) == HprofParser.PRIMITIVE_ARRAY_DUMP ? 1 : idBytes);
  }

  /** Returns the bits of a primitive, or an id. */
  long value(long offset, ValueType type) {
    return bytes.get(offset, file.sizeOf(type));
  }

  /** Returns the offset after a record's tag, id and stack trace. */
  private long details(int object) {
    return index.offset(object) + 1 + idBytes + 4;
  }

  private void resolve(DumpClass first) {
    Deque<DumpClass> chain = new ArrayDeque<>();
    for (long id = first.id(); id != 0 && !typesById.containsKey(id); ) {
      DumpClass next = file.classes.get(id);
      if (next == null) {
        throw bytes.error(
            first.offset(), "the superclass 0x" + Long.toHexString(id) + " is missing");
      }
      checkDepth(first, chain.size());
      chain.push(next);
      id = next.superclassId();
    }
    chain.forEach(this::add);
  }

  private void add(DumpClass described) {
    Type superclass = typesById.get(described.superclassId());
    int depth = superclass == null ? 0 : superclass.depth() + 1;
    checkDepth(described, depth);
    long valueBytes = superclass == null ? 0 : superclass.valueBytes();
    long fieldBytes = superclass == null ? 0 : superclass.fieldBytes();
    for (DumpClass.Field field : described.fields()) {
      valueBytes += file.sizeOf(field.type());
      fieldBytes += field.type().bytes();
    }
    String name = sourceName(file.nameOf(described));
    Type type = new Type(types.size(), name, described, superclass, depth, valueBytes, fieldBytes);
    types.add(type);
    typesById.put(described.id(), type);
  }

  private void checkDepth(DumpClass type, int depth) {
    if (depth > MAX_SUPERCLASSES) {
      throw bytes.error(
          type.offset(), "the superclasses form a cycle, or are more than " + MAX_SUPERCLASSES);
    }
  }

  private Type findType(int object) {
    return switch (tag(object)) {
      case HprofParser.CLASS_DUMP -> requireNonNull(typesById.get(index.id(object)));
      case HprofParser.INSTANCE_DUMP -> findInstanceType(object);
      case HprofParser.OBJECT_ARRAY_DUMP ->
          typesById.getOrDefault(
              bytes.get(details(object) + 4, idBytes),
              requireNonNull(arrayTypes.get(ValueType.REFERENCE)));
      default -> requireNonNull(arrayTypes.get(element(object)));
    };
  }

  private Type findInstanceType(int object) {
    long classId = bytes.get(details(object), idBytes);
    long valueBytes = bytes.get(details(object) + idBytes, 4);
    Type type = typesById.get(classId);
    if (type == null) {
      throw bytes.error(
          index.offset(object),
          "the class 0x" + Long.toHexString(classId) + " of this instance is missing");
    }
    if (valueBytes != type.valueBytes()) {
      throw bytes.error(
          index.offset(object),
          "this instance has "
              + valueBytes
              + " bytes of fields, and its class "
              + type.name()
              + " has "
              + type.valueBytes());
    }
    return type;
  }

  /** Returns an array's size in the model, and that of any other object but for gaps. */
  long estimateBytes(int object) {
    long size =
        switch (tag(object)) {
          case HprofParser.CLASS_DUMP ->
              SMALLEST_OBJECT_BYTES
                  + (long) Long.BYTES * requireNonNull(type(object).described()).statics().size();
          case HprofParser.INSTANCE_DUMP -> HEADER_BYTES + type(object).fieldBytes();
          default -> SMALLEST_OBJECT_BYTES + (long) length(object) * element(object).bytes();
        };
    return (size + 7) & -8;
  }

  /** Turns {@code [Ljava/lang/String;} into {@code java.lang.String[]}. */
  private static String sourceName(String internalName) {
    int dimensions = 0;
    while (internalName.startsWith("[", dimensions)) {
      dimensions++;
    }
    String name = internalName.substring(dimensions).replace('/', '.');
    if (dimensions > 0 && name.startsWith("L") && name.endsWith(";")) {
      name = name.substring(1, name.length() - 1);
    } else if (dimensions > 0) {
      for (ValueType element : ValueType.values()) {
        name = name.equals(String.valueOf(element.descriptor())) ? sourceName(element) : name;
      }
    }
    return name + "[]".repeat(dimensions);
  }

  private static String sourceName(ValueType type) {
    return type == ValueType.REFERENCE ? "java.lang.Object" : type.name().toLowerCase(Locale.ROOT);
  }
}
