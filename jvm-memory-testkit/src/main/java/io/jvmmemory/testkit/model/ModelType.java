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
 * @param role what its objects are to the runtime
 * @param hasFinalizer whether it declares or inherits a finalizer
 * @param loader the loader that its objects keep from being unloaded
 */
public record ModelType(
    String name,
    @Nullable ModelType superclass,
    List<ValueType> slots,
    boolean isArray,
    @Nullable ModelType component,
    Role role,
    boolean hasFinalizer,
    ModelLoader loader) {

  /** Copies the slots. */
  public ModelType {
    slots = List.copyOf(slots);
  }

  /** Returns a class that adds {@code fields} to those of its superclass. */
  public static ModelType ofClass(
      String name,
      @Nullable ModelType superclass,
      List<ValueType> fields,
      boolean declaresFinalizer,
      ModelLoader loader) {
    if (superclass == null) {
      return new ModelType(name, null, fields, false, null, Role.PLAIN, declaresFinalizer, loader);
    }
    List<ValueType> slots = new ArrayList<>(superclass.slots);
    slots.addAll(fields);
    return new ModelType(
        name,
        superclass,
        slots,
        false,
        null,
        superclass.role,
        declaresFinalizer || superclass.hasFinalizer,
        loader);
  }

  /** Returns one of the classes that the runtime itself knows. */
  public static ModelType ofRole(
      String name, Role role, List<ValueType> slots, ModelLoader loader) {
    return new ModelType(name, null, slots, false, null, role, false, loader);
  }

  /** Returns the class of arrays of a primitive type, or of {@code Object}. */
  public static ModelType arrayOf(ValueType element, ModelLoader boot) {
    String name =
        element == ValueType.REFERENCE ? "[Ljava.lang.Object;" : "[" + element.descriptor();
    return new ModelType(name, null, List.of(element), true, null, Role.PLAIN, false, boot);
  }

  /** Returns the class of arrays of this class. */
  public ModelType arrayType() {
    return new ModelType(
        "[L" + name + ";",
        null,
        List.of(ValueType.REFERENCE),
        true,
        this,
        Role.PLAIN,
        false,
        loader);
  }

  /** Returns what a slot holds. */
  public ValueType slotType(int slot) {
    return slots.get(isArray ? 0 : slot);
  }

  /** Returns whether a reference slot of this type may hold {@code value}. */
  public boolean accepts(@Nullable ModelObject value) {
    return component == null || value == null || value.type().isSubclassOf(component);
  }

  /** Returns whether this is {@code other}, or extends it. */
  public boolean isSubclassOf(ModelType other) {
    return name.equals(other.name) || (superclass != null && superclass.isSubclassOf(other));
  }
}
