package io.jvmmemory.testkit.snapshot;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.ValueType;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.Mirror;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of one heap, in a listener or between operations. */
public final class HeapCamera {
  /** The rule that every root and reachable slot refers to an object that a walk finds. */
  public static final String NO_DANGLING_REFERENCE = "NO_DANGLING_REFERENCE";

  private static final String MIRROR = "java.lang.Class";
  private static final String LOADER = "java.lang.ClassLoader";

  private final Heap heap;
  private final Map<JvmClass, Shape> instanceShapes = new HashMap<>();
  private final Map<JvmClass, Shape> mirrorShapes = new HashMap<>();
  private final Map<String, List<HeapObject>> viewsBySpace = new HashMap<>();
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
    List<Walk> walks = new ArrayList<>(usage.size());
    int count = 0;
    for (int index = 0; index < usage.size(); index++) {
      SpaceUsage space = usage.get(index);
      List<HeapObject> views =
          viewsBySpace.computeIfAbsent(space.name(), unused -> new ArrayList<>());
      views.clear();
      heap.forEachObject(space.name(), views::add);
      if (!views.isEmpty()) {
        walks.add(new Walk(index, views));
        count += views.size();
      }
    }
    return new Exposure(walks, count, usage).develop();
  }

  /** The objects of one space that have yet to be merged with those of the others. */
  private static final class Walk {
    private final int space;
    private final List<HeapObject> views;
    private int next;
    private long nextAddress;

    Walk(int space, List<HeapObject> views) {
      this.space = space;
      this.views = views;
      nextAddress = views.get(0).address();
    }

    HeapObject advance() {
      HeapObject view = views.get(next++);
      nextAddress = next < views.size() ? views.get(next).address() : Long.MAX_VALUE;
      return view;
    }
  }

  /** One trace from the roots, which reads each object that it reaches. */
  private final class Exposure {
    private final HeapObject[] views;
    private final HeapSnapshot snapshot;
    private final int[] pending;
    private int pendingCount;

    Exposure(List<Walk> walks, int count, List<SpaceUsage> usage) {
      views = new HeapObject[count];
      pending = new int[count];
      snapshot = new HeapSnapshot(count, usage);
      ObjectSnapshot[] objects = snapshot.objects;
      for (int i = 0; i < count; i++) {
        Walk lowest = walks.get(0);
        for (int other = 1; other < walks.size(); other++) {
          lowest = walks.get(other).nextAddress < lowest.nextAddress ? walks.get(other) : lowest;
        }
        views[i] = lowest.advance();
        objects[i] = new ObjectSnapshot(snapshot, views[i], usage.get(lowest.space).name());
        snapshot.addresses[i] = objects[i].address();
        snapshot.walkedBytes[lowest.space] += objects[i].sizeBytes();
      }
    }

    HeapSnapshot develop() {
      for (Root root : heap.roots()) {
        int index = snapshot.indexOf(root.object().address());
        if (index < 0) {
          throw new Violation(NO_DANGLING_REFERENCE, dangling(root.description(), root.object()));
        }
        snapshot.roots.add(new RootSnapshot(root.kind(), root.description(), reach(index)));
      }
      // A closed loader is no root, but it keeps its mirrors and its object until it is unloaded.
      for (int i = 0; i < views.length; i++) {
        String name = snapshot.objects[i].type().name();
        if (name.equals(MIRROR) || name.equals(LOADER)) {
          reach(i);
        }
      }
      while (pendingCount > 0) {
        int index = pending[--pendingCount];
        read(snapshot.objects[index], views[index]);
      }
      return snapshot;
    }

    private int reach(int index) {
      ObjectSnapshot object = snapshot.objects[index];
      if (object.shape == null) {
        object.shape =
            object.type().name().equals(MIRROR) ? addMirror(index) : shapeOf(object.type());
        pending[pendingCount++] = index;
      }
      return index;
    }

    private Shape shapeOf(JvmClass type) {
      Shape known = instanceShapes.get(type);
      return known != null ? known : instanceShapes.computeIfAbsent(type, Shape::ofInstances);
    }

    private Shape addMirror(int index) {
      JvmClass mirrored = views[index].mirroredClass().orElseThrow();
      snapshot.mirrors.add(new Mirror(mirrored, index));
      return mirrorShapes.computeIfAbsent(
          mirrored, type -> Shape.ofMirror(type, views[index].type()));
    }

    private void read(ObjectSnapshot object, HeapObject view) {
      Shape shape = requireNonNull(object.shape);
      object.identityHash = view.identityHash();
      if (!shape.isArray) {
        readFields(object, view, shape);
      } else if (shape.types[0] == ValueType.REFERENCE) {
        long[] values = blankSlots(object, view.length());
        for (int i = 0; i < values.length; i++) {
          values[i] = follow(view.reference(i), object, i);
        }
      } else {
        long[] values = new long[Math.min(view.length(), primitiveElementLimit)];
        for (int i = 0; i < values.length; i++) {
          values[i] = extend(shape.types[0], view.bits(i));
        }
        object.values = values;
      }
    }

    private void readFields(ObjectSnapshot object, HeapObject view, Shape shape) {
      long[] values = blankSlots(object, shape.fields.length);
      for (int i = 0; i < values.length; i++) {
        ValueType type = shape.types[i];
        values[i] =
            type == ValueType.REFERENCE
                ? follow(view.reference(shape.fields[i]), object, i)
                : extend(type, view.bits(shape.fields[i]));
      }
    }

    private int follow(@Nullable HeapObject target, ObjectSnapshot holder, int slot) {
      if (target == null) {
        return ObjectSnapshot.NULL;
      }
      int index = snapshot.indexOf(target.address());
      if (index < 0) {
        // The path to the holder is searched in what has been read so far.
        Arrays.fill(holder.values, slot, holder.values.length, ObjectSnapshot.NULL);
        throw new Violation(
            NO_DANGLING_REFERENCE,
            dangling(holder.slotName(slot) + " of " + holder, target),
            holder);
      }
      return reach(index);
    }

    private static long[] blankSlots(ObjectSnapshot object, int count) {
      object.values = new long[count];
      return object.values;
    }

    private static String dangling(String holder, HeapObject target) {
      return holder + " refers to " + target.address() + ", where no object starts";
    }

    private static long extend(ValueType type, long bits) {
      return type == ValueType.FLOAT ? (int) bits : bits;
    }
  }
}
