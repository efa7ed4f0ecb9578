package io.jvmmemory.impl.classes;

import java.util.Arrays;

/**
 * The ids of each class and its superclasses, by class id and depth (Cohen's display), so that an
 * access can test an object's class from its class word alone. A miss is no proof: the table leaves
 * out interfaces, deep classes and the covariance of arrays, and a host thread may see it late.
 */
public final class Ancestors {
  static final int DEPTHS = 8;
  static final int NONE = 0;

  private int[] ids = new int[64 * DEPTHS];

  /** Returns the id of one of the classes that those with {@code classId} extend or are, or 0. */
  public int at(int classId, int depth) {
    int[] table = ids;
    int index = classId * DEPTHS + (depth & DEPTHS - 1);
    return index >= 0 && index < table.length ? table[index] : NONE;
  }

  /** Returns true only if objects with {@code classId} are instances of {@code type}. */
  public boolean proves(int classId, RuntimeClass type) {
    return classId == type.id() || at(classId, type.supertypes().depth()) == type.id();
  }

  void clear(int classId) {
    Arrays.fill(ids, classId * DEPTHS, (classId + 1) * DEPTHS, NONE);
  }

  void set(int classId, RuntimeClass type) {
    int row = classId * DEPTHS;
    if (row >= ids.length) {
      ids = Arrays.copyOf(ids, 2 * row);
    }
    RuntimeClass superclass = type.supertypes().superclass();
    if (superclass != null) {
      System.arraycopy(ids, superclass.id() * DEPTHS, ids, row, DEPTHS);
    }
    int depth = type.supertypes().depth();
    if (depth < DEPTHS) {
      ids[row + depth] = type.id();
    }
  }
}
