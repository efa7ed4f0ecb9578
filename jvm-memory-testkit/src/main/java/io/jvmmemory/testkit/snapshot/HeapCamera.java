package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot.Contents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of one heap, in a listener or between operations. */
public final class HeapCamera {
  /** The rule that every root and reachable slot refers to an object that a walk finds. */
  public static final String NO_DANGLING_REFERENCE = "NO_DANGLING_REFERENCE";

  private final Heap heap;
  private final Map<JvmClass, Fields> instanceFields = new HashMap<>();
  private final Map<JvmClass, Fields> mirrorFields = new HashMap<>();
  private int primitiveElementLimit = Integer.MAX_VALUE;

  /** Points a camera at {@code heap}. */
  public HeapCamera(Heap heap) {
    this.heap = heap;
  }

  /** Has later snapshots hold only the first {@code limit} elements of a primitive array. */
  public void limitPrimitiveElements(int limit) {
    primitiveElementLimit = limit;
  }

  /**
   * Returns the heap as it is now.
   *
   * @throws Violation if a reference leads to no object
   */
  public HeapSnapshot take() {
    List<SpaceUsage> usage = heap.usage();
    List<Found> found = new ArrayList<>();
    for (SpaceUsage space : usage) {
      heap.forEachObject(
          space.name(), view -> found.add(new Found(view, view.address(), space.name())));
    }
    found.sort(Comparator.comparingLong(Found::address));
    return new Exposure(found).develop(usage);
  }

  private Fields fieldsOf(HeapObject object) {
    Optional<JvmClass> mirrored = object.mirroredClass();
    if (mirrored.isEmpty()) {
      return instanceFields.computeIfAbsent(
          object.type(), type -> new Fields(type.instanceFields()));
    }
    return mirrorFields.computeIfAbsent(
        mirrored.get(),
        type ->
            new Fields(
                Stream.concat(
                        type.declaredFields().stream().filter(JvmField::isStatic),
                        object.type().instanceFields().stream())
                    .toList()));
  }

  private record Found(HeapObject view, long address, String space) {}

  private static final class Fields {
    private final List<JvmField> fields;
    private final ValueType[] types;

    Fields(List<JvmField> fields) {
      this.fields = fields;
      types = fields.stream().map(JvmField::type).toArray(ValueType[]::new);
    }
  }

  /** One trace from the roots, which reads each object that it reaches. */
  private final class Exposure {
    private final List<Found> found;
    private final long[] addresses;
    private final boolean[] reached;
    private final int[] pending;
    private int pendingCount;

    Exposure(List<Found> found) {
      this.found = found;
      addresses = new long[found.size()];
      Arrays.setAll(addresses, i -> found.get(i).address());
      reached = new boolean[addresses.length];
      pending = new int[addresses.length];
    }

    HeapSnapshot develop(List<SpaceUsage> usage) {
      List<RootSnapshot> roots = new ArrayList<>();
      for (Root root : heap.roots()) {
        int object = reach(root.object(), root.description());
        roots.add(
            new RootSnapshot(
                root.kind(), root.description(), object, root.object().mirroredClass()));
      }
      Contents[] contents = new Contents[addresses.length];
      while (pendingCount > 0) {
        int index = pending[--pendingCount];
        HeapObject view = found.get(index).view();
        contents[index] = view.type().isArray() ? readElements(view) : readFields(view);
      }
      ObjectSnapshot[] objects = new ObjectSnapshot[addresses.length];
      Arrays.setAll(
          objects, i -> new ObjectSnapshot(found.get(i).view(), found.get(i).space(), contents[i]));
      return new HeapSnapshot(List.of(objects), roots, usage);
    }

    private Contents readElements(HeapObject array) {
      ValueType type = array.type().elementType().orElseThrow();
      long[] values =
          new long
              [Math.min(
                  array.length(),
                  type == ValueType.REFERENCE ? Integer.MAX_VALUE : primitiveElementLimit)];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            type == ValueType.REFERENCE
                ? reach(array.reference(i), array)
                : extend(type, array.bits(i));
      }
      return new Contents(array.identityHash(), new ValueType[] {type}, values);
    }

    private Contents readFields(HeapObject object) {
      Fields layout = fieldsOf(object);
      long[] values = new long[layout.types.length];
      for (int i = 0; i < values.length; i++) {
        JvmField field = layout.fields.get(i);
        ValueType type = layout.types[i];
        values[i] =
            type == ValueType.REFERENCE
                ? reach(object.reference(field), object)
                : extend(type, object.bits(field));
      }
      return new Contents(object.identityHash(), layout.types, values);
    }

    private int reach(@Nullable HeapObject target, Object holder) {
      if (target == null) {
        return ObjectSnapshot.NULL;
      }
      int index = Arrays.binarySearch(addresses, target.address());
      if (index < 0) {
        throw new Violation(
            NO_DANGLING_REFERENCE,
            holder + " refers to " + target.address() + ", where no object starts");
      }
      if (!reached[index]) {
        reached[index] = true;
        pending[pendingCount++] = index;
      }
      return index;
    }

    private static long extend(ValueType type, long bits) {
      return type == ValueType.FLOAT ? (int) bits : bits;
    }
  }
}
