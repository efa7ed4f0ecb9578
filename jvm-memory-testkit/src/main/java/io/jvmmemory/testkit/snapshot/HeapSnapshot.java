package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.SpaceUsage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;

/** A heap at one moment, which later collections do not change. */
public final class HeapSnapshot {
  /**
   * A root at one moment.
   *
   * @param kind what holds it
   * @param description which one, for people
   * @param object the index of its object
   */
  public record RootSnapshot(Root.Kind kind, String description, int object) {}

  /**
   * A mirror at one moment.
   *
   * @param mirrored the class whose statics it holds
   * @param object its index
   */
  record Mirror(JvmClass mirrored, int object) {}

  private static final int UNREACHED = -2;
  private static final int NO_PARENT = -1;

  // The camera fills the arrays and lists before anything else sees them.
  final ObjectSnapshot[] objects;
  final List<RootSnapshot> roots = new ArrayList<>();
  final List<Mirror> mirrors = new ArrayList<>();

  /** The size of the objects that were found in each space. */
  final long[] walkedBytes;

  final long[] addresses;
  private final List<SpaceUsage> usage;

  HeapSnapshot(int objectCount, List<SpaceUsage> usage) {
    this.usage = usage;
    objects = new ObjectSnapshot[objectCount];
    addresses = new long[objectCount];
    walkedBytes = new long[usage.size()];
  }

  /** Returns all objects, garbage included, by address. */
  public List<ObjectSnapshot> objects() {
    return Collections.unmodifiableList(Arrays.asList(objects));
  }

  /** Returns one of the {@link #objects}. */
  public ObjectSnapshot object(int index) {
    return objects[index];
  }

  /** Returns the roots, in the order that the heap lists them. */
  public List<RootSnapshot> roots() {
    return Collections.unmodifiableList(roots);
  }

  /** Returns the spaces, youngest first. */
  public List<SpaceUsage> usage() {
    return usage;
  }

  /** Returns the index of the object at {@code address}, or a negative number if there is none. */
  public int indexOf(long address) {
    return Arrays.binarySearch(addresses, address);
  }

  /** Returns the index of the mirror of {@code type}, or a negative number if there is none. */
  public int indexOfMirror(JvmClass type) {
    for (Mirror mirror : mirrors) {
      if (mirror.mirrored().equals(type)) {
        return mirror.object();
      }
    }
    return ObjectSnapshot.NULL;
  }

  List<String> pathTo(ObjectSnapshot target) {
    int[] parents = new int[objects.length];
    Arrays.fill(parents, UNREACHED);
    String[] holders = new String[objects.length];
    List<RootSnapshot> starts = new ArrayList<>(roots);
    mirrors.forEach(
        mirror ->
            starts.add(
                new RootSnapshot(
                    Root.Kind.CLASS, "class " + mirror.mirrored().name(), mirror.object())));
    Queue<Integer> unscanned = new ArrayDeque<>();
    for (RootSnapshot root : starts) {
      if (parents[root.object()] == UNREACHED) {
        parents[root.object()] = NO_PARENT;
        holders[root.object()] = root.description();
        unscanned.add(root.object());
      }
    }
    while (!unscanned.isEmpty()) {
      int index = unscanned.remove();
      ObjectSnapshot object = objects[index];
      for (int slot = 0; slot < object.slotCount(); slot++) {
        int child = object.isReference(slot) ? (int) object.value(slot) : ObjectSnapshot.NULL;
        if (child != ObjectSnapshot.NULL && parents[child] == UNREACHED) {
          parents[child] = index;
          holders[child] = object.slotName(slot);
          unscanned.add(child);
        }
      }
    }
    List<String> path = new ArrayList<>();
    for (int at = indexOf(target.address());
        at >= 0 && parents[at] != UNREACHED;
        at = parents[at]) {
      path.add(holders[at] + " -> " + objects[at]);
    }
    Collections.reverse(path);
    return path;
  }
}
