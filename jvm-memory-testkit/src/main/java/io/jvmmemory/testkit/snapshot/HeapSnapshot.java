package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.SpaceUsage;
import java.util.AbstractList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.RandomAccess;

/**
 * A whole heap at one moment.
 *
 * @param objects every object, garbage included, in address order
 * @param roots the roots in the order that the heap lists them
 * @param usage the spaces, youngest first
 */
public record HeapSnapshot(
    List<ObjectSnapshot> objects, List<RootSnapshot> roots, List<SpaceUsage> usage) {
  /**
   * A root at one moment.
   *
   * @param kind what holds it
   * @param description which one, for people
   * @param object the index of its object
   * @param mirroredClass the class whose statics that object holds, if it is a mirror
   */
  public record RootSnapshot(
      Root.Kind kind, String description, int object, Optional<JvmClass> mirroredClass) {}

  /** Copies the lists. */
  public HeapSnapshot {
    objects = List.copyOf(objects);
    roots = List.copyOf(roots);
    usage = List.copyOf(usage);
  }

  /** Returns the index of the object at {@code address}, or a negative number if there is none. */
  public int indexOf(long address) {
    return Collections.binarySearch(new Addresses(objects), address);
  }

  private static final class Addresses extends AbstractList<Long> implements RandomAccess {
    private final List<ObjectSnapshot> objects;

    Addresses(List<ObjectSnapshot> objects) {
      this.objects = objects;
    }

    @Override
    public Long get(int index) {
      return objects.get(index).address();
    }

    @Override
    public int size() {
      return objects.size();
    }
  }
}
