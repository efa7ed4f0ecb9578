package io.jvmmemory.impl.dump;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.impl.classes.Mirrors;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classfile.Descriptors;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Primitives;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The records of all loaded classes. A class's record takes the place of its mirror. */
final class DumpedClasses {
  private final HeapCore core;
  private final Ids ids;
  private final List<ClassRecord> records = new ArrayList<>();
  private final Map<JvmClass, ClassRecord> byClass = new HashMap<>();
  private final Map<String, ClassRecord> bootClasses = new HashMap<>();
  private final BitSet mirrors = new BitSet();

  DumpedClasses(HeapCore core, Ids ids) {
    this.core = core;
    this.ids = ids;
    // Oldest first, so a class follows its superclass.
    core.methodArea().classes().forEach(type -> add(core.classes().own(type)));
  }

  private void add(RuntimeClass type) {
    int mirror = Mirrors.existingMirror(type);
    List<ClassRecord.Field> fields =
        type.declaredFields().stream()
            .filter(field -> !field.isStatic())
            .map(
                field ->
                    new ClassRecord.Field(ids.ofName(field.name()), field.type(), field.offset()))
            .toList();
    long id = mirror == 0 ? ids.fresh() : Ids.of(mirror);
    ClassRecord record = add(type.name(), id, type.superclass().map(this::of).orElse(null), fields);
    byClass.put(type, record);
    if (type.loader().isBoot()) {
      bootClasses.put(type.name(), record);
    }
    if (mirror != 0) {
      mirrors.set(mirror / 2);
      addStatics(type, mirror, record);
    }
  }

  private void addStatics(RuntimeClass type, int mirror, ClassRecord record) {
    for (JvmField field : type.declaredFields()) {
      if (field.isStatic()) {
        record.addStatic(ids.ofName(field.name()), field.type(), valueOf(mirror, field));
      }
    }
    // The format has no place for the fields of Class, and what they keep would look like garbage.
    for (JvmField field : core.classes().classOf(mirror).instanceFields()) {
      if (field.type() == ValueType.REFERENCE && valueOf(mirror, field) != 0) {
        record.addStatic(
            ids.ofName("<" + field.name() + ">"), field.type(), valueOf(mirror, field));
      }
    }
  }

  private long valueOf(int mirror, JvmField field) {
    return ObjectRecords.valueAt(core, Primitives.at(mirror, field.offset()), field.type());
  }

  private ClassRecord add(
      String name, long id, @Nullable ClassRecord superclass, List<ClassRecord.Field> fields) {
    long nameId = ids.ofName(Descriptors.internalForm(name));
    ClassRecord record = new ClassRecord(records.size() + 1, id, nameId, superclass, fields);
    records.add(record);
    return record;
  }

  ClassRecord of(JvmClass type) {
    return requireNonNull(byClass.get(type));
  }

  boolean hasBootClass(String name) {
    return bootClasses.containsKey(name);
  }

  /** Returns the boot class of this name, and makes up one with no fields if it is not loaded. */
  ClassRecord bootClass(String name) {
    return bootClass(name, "java.lang.Object", List.of());
  }

  /** Returns the boot class of this name, and makes it up as given if it is not loaded. */
  ClassRecord bootClass(String name, String superclass, List<ClassRecord.Field> fields) {
    ClassRecord record = bootClasses.get(name);
    if (record == null) {
      record = add(name, ids.fresh(), bootClass(superclass), fields);
      bootClasses.put(name, record);
    }
    return record;
  }

  boolean isMirror(int object) {
    return mirrors.get(object / 2);
  }

  List<ClassRecord> all() {
    return records;
  }
}
