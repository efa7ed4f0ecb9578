package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The slots that the objects of one class have, or the mirror of one class. */
final class Shape {
  private static final String REFERENCE = "java.lang.ref.Reference";
  private static final String EPHEMERON = "io.jvmmemory.Ephemeron";

  /** Empty for an array. */
  final JvmField[] fields;

  /** The type of each field, or the one type of all elements. */
  final ValueType[] types;

  final boolean isArray;

  /** The slots of the referent and of an ephemeron's value, or -1. */
  final int referentSlot;

  final int valueSlot;

  private Shape(List<JvmField> fieldList, Optional<ValueType> element) {
    fields = fieldList.toArray(new JvmField[0]);
    isArray = element.isPresent();
    types = new ValueType[isArray ? 1 : fields.length];
    Arrays.setAll(types, slot -> isArray ? element.orElseThrow() : fields[slot].type());
    referentSlot = slotOf(REFERENCE, "referent");
    valueSlot = slotOf(EPHEMERON, "value");
  }

  static Shape ofInstances(JvmClass type) {
    return new Shape(type.isArray() ? List.of() : type.instanceFields(), type.elementType());
  }

  static Shape ofMirror(JvmClass mirrored, JvmClass classClass) {
    List<JvmField> fields = new ArrayList<>(mirrored.declaredFields());
    fields.removeIf(field -> !field.isStatic());
    fields.addAll(classClass.instanceFields());
    return new Shape(fields, Optional.empty());
  }

  String slotName(int slot) {
    return isArray ? "[" + slot + "]" : "." + fields[slot].name();
  }

  private int slotOf(String owner, String name) {
    for (int slot = 0; slot < fields.length; slot++) {
      if (fields[slot].name().equals(name) && fields[slot].owner().name().equals(owner)) {
        return slot;
      }
    }
    return -1;
  }
}
