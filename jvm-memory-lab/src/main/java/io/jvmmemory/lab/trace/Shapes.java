package io.jvmmemory.lab.trace;

import static java.util.Objects.requireNonNull;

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
 * Small objects are instances. Large ones are arrays, which keeps the number of classes bounded. A
 * shape is an int: an array's number of slots, or the complement of an index of instances.
 */
final class Shapes {
  private static final int ALIGNMENT = 8;
  private static final int SLOT_BYTES = 4;
  private static final int INSTANCE_HEADER_BYTES = 12;
  private static final int ARRAY_HEADER_BYTES = 16;
  private static final int MAX_INSTANCE_BYTES = 256;
  private static final int MAX_INSTANCE_SLOTS = MAX_INSTANCE_BYTES / SLOT_BYTES;

  private record Instance(JvmClass type, List<JvmField> slots) {}

  private final MethodArea methodArea;
  private final JvmClass referenceArray;
  private final JvmClass intArray;
  private final Map<String, JvmClass> earlierClasses = new HashMap<>();

  /** By size in units of the alignment, then by slots. */
  private final @Nullable Instance[] instances =
      new Instance[(MAX_INSTANCE_BYTES / ALIGNMENT + 1) * MAX_INSTANCE_SLOTS];

  Shapes(MethodArea methodArea) {
    this.methodArea = methodArea;
    referenceArray = methodArea.load("java.lang.Object").arrayClass();
    intArray = methodArea.load("[I");
    methodArea.classes().forEach(loaded -> earlierClasses.put(loaded.name(), loaded));
  }

  /** Returns a shape. This may define a class, and so is a safepoint. */
  int of(int bytes, int slots, boolean isArray) {
    long needed = Math.max(bytes, INSTANCE_HEADER_BYTES + (long) SLOT_BYTES * slots);
    if (isArray || needed > MAX_INSTANCE_BYTES) {
      return slots;
    }
    int units = ((int) needed + ALIGNMENT - 1) / ALIGNMENT;
    int index = units * MAX_INSTANCE_SLOTS + slots;
    if (instances[index] == null) {
      instances[index] = defineInstance(units * ALIGNMENT, slots);
    }
    return ~index;
  }

  static int slots(int shape) {
    return isArray(shape) ? shape : ~shape % MAX_INSTANCE_SLOTS;
  }

  /** Takes the bytes that the shape was chosen for. */
  long allocate(RawAccess raw, int shape, int bytes) {
    if (!isArray(shape)) {
      return raw.allocate(instance(shape).type());
    }
    int slots = slots(shape);
    int length = Math.max(slots, (bytes - ARRAY_HEADER_BYTES + SLOT_BYTES - 1) / SLOT_BYTES);
    return raw.allocateArray(slots == 0 ? intArray : referenceArray, length);
  }

  void store(RawAccess raw, int shape, long object, int slot, long value) {
    if (isArray(shape)) {
      raw.setReference(object, slot, value);
    } else {
      raw.setReference(object, instance(shape).slots().get(slot), value);
    }
  }

  private static boolean isArray(int shape) {
    return shape >= 0;
  }

  private Instance instance(int shape) {
    return requireNonNull(instances[~shape]);
  }

  private Instance defineInstance(int bytes, int slots) {
    ClassDefinition definition = ClassDefinition.named("trace.S" + bytes + "N" + slots);
    int words = (bytes - INSTANCE_HEADER_BYTES) / SLOT_BYTES;
    for (int i = 0; i < words; i++) {
      definition.field("word" + i, i < slots ? "Ljava/lang/Object;" : "I");
    }
    JvmClass earlier = earlierClasses.get(definition.name());
    JvmClass type = earlier != null ? earlier : methodArea.define(definition);
    return new Instance(type, List.copyOf(type.declaredFields().subList(0, slots)));
  }
}
