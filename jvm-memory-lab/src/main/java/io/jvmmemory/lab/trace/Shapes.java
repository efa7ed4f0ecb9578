package io.jvmmemory.lab.trace;

import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.MethodArea;
import io.jvmmemory.thread.RawAccess;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a trace's object its {@code N} reference slots in its {@code S} bytes, rounded up to the
 * alignment, or in as many more as the header and the slots need.
 *
 * <p>Objects of one trace class may differ in both numbers, so model classes follow the shape.
 * Small objects are instances. Large ones are arrays, which keeps the number of classes bounded.
 */
final class Shapes {
  private static final int ALIGNMENT = 8;
  private static final int SLOT_BYTES = 4;
  private static final int INSTANCE_HEADER_BYTES = 12;
  private static final int ARRAY_HEADER_BYTES = 16;
  private static final int MAX_INSTANCE_BYTES = 256;

  /** How to allocate an object and store into it. */
  interface Shape {
    long allocate(RawAccess raw);

    void store(RawAccess raw, long object, int slot, long value);

    int slots();
  }

  private final MethodArea methodArea;
  private final JvmClass referenceArray;
  private final JvmClass intArray;
  private final Map<String, JvmClass> earlierClasses = new HashMap<>();

  /** By size in units of the alignment, then by slots. */
  private final @Nullable Shape[][] instances =
      new Shape[MAX_INSTANCE_BYTES / ALIGNMENT + 1][MAX_INSTANCE_BYTES / SLOT_BYTES];

  Shapes(MethodArea methodArea) {
    this.methodArea = methodArea;
    referenceArray = methodArea.load("java.lang.Object").arrayClass();
    intArray = methodArea.load("[I");
    methodArea.classes().forEach(loaded -> earlierClasses.put(loaded.name(), loaded));
  }

  /** Returns a shape. This may define a class, and so is a safepoint. */
  Shape of(int bytes, int slots, boolean isArray) {
    long needed = Math.max(bytes, INSTANCE_HEADER_BYTES + (long) SLOT_BYTES * slots);
    if (isArray || needed > MAX_INSTANCE_BYTES) {
      int length = Math.max(slots, (bytes - ARRAY_HEADER_BYTES + SLOT_BYTES - 1) / SLOT_BYTES);
      return new ArrayShape(slots == 0 ? intArray : referenceArray, length, slots);
    }
    int units = ((int) needed + ALIGNMENT - 1) / ALIGNMENT;
    Shape shape = instances[units][slots];
    if (shape == null) {
      shape = defineInstance(units * ALIGNMENT, slots);
      instances[units][slots] = shape;
    }
    return shape;
  }

  private Shape defineInstance(int bytes, int slots) {
    ClassDefinition definition = ClassDefinition.named("trace.S" + bytes + "N" + slots);
    int words = (bytes - INSTANCE_HEADER_BYTES) / SLOT_BYTES;
    for (int i = 0; i < words; i++) {
      definition.field("word" + i, i < slots ? "Ljava/lang/Object;" : "I");
    }
    JvmClass earlier = earlierClasses.get(definition.name());
    JvmClass type = earlier != null ? earlier : methodArea.define(definition);
    return new InstanceShape(type, List.copyOf(type.declaredFields().subList(0, slots)), slots);
  }

  private record InstanceShape(JvmClass type, List<JvmField> fields, int slots) implements Shape {
    @Override
    public long allocate(RawAccess raw) {
      return raw.allocate(type);
    }

    @Override
    public void store(RawAccess raw, long object, int slot, long value) {
      raw.setReference(object, fields.get(slot), value);
    }
  }

  private record ArrayShape(JvmClass type, int length, int slots) implements Shape {
    @Override
    public long allocate(RawAccess raw) {
      return raw.allocateArray(type, length);
    }

    @Override
    public void store(RawAccess raw, long object, int slot, long value) {
      raw.setReference(object, slot, value);
    }
  }
}
