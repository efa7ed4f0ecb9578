package io.jvmmemory.testkit.model;

import io.jvmmemory.classes.ValueType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class or array class. A <em>slot</em> is a field or an element.
 *
 * @param name the name, as {@link Class#getName} gives it
 * @param superclass the direct superclass, unless that is {@code Object}
 * @param slots the types of the fields, inherited ones first, or the one type of all elements
 * @param isArray whether this is an array class
 * @param component the class of the elements, unless they are primitive or of any class
 */
public record ModelType(
    String name,
    @Nullable ModelType superclass,
    List<ValueType> slots,
    boolean isArray,
    @Nullable ModelType component) {
  /** Copies the slots. */
  public ModelType {
    slots = List.copyOf(slots);
  }

  /** Returns a class that adds {@code fields} to those of its superclass. */
  public static ModelType ofClass(
      String name, @Nullable ModelType superclass, List<ValueType> fields) {
    List<ValueType> slots = new ArrayList<>(superclass == null ? List.of() : superclass.slots);
    slots.addAll(fields);
    return new ModelType(name, superclass, slots, false, null);
  }

  /** Returns the class of arrays of a primitive type, or of {@code Object}. */
  public static ModelType arrayOf(ValueType element) {
    String name =
        element == ValueType.REFERENCE ? "[Ljava.lang.Object;" : "[" + element.descriptor();
    return new ModelType(name, null, List.of(element), true, null);
  }

  /** Returns the class of arrays of this class. */
  public ModelType arrayType() {
    return new ModelType("[L" + name + ";", null, List.of(ValueType.REFERENCE), true, this);
  }

  /** Returns what a slot holds. */
  public ValueType slotType(int slot) {
    return slots.get(isArray ? 0 : slot);
  }

  /** Returns whether a reference slot of this type may hold {@code value}. */
  public boolean accepts(@Nullable ModelObject value) {
    return component == null || value == null || value.type().isSubclassOf(component);
  }

  private boolean isSubclassOf(ModelType other) {
    return name.equals(other.name) || (superclass != null && superclass.isSubclassOf(other));
  }
}
