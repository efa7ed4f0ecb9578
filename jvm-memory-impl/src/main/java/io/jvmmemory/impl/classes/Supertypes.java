package io.jvmmemory.impl.classes;

import com.google.common.graph.Traverser;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class's place in the hierarchy, arranged for quick subtype tests. */
final class Supertypes {
  /** The most levels of supertypes that a class may have. Each lists all its interfaces. */
  static final int MAX_HEIGHT = 1024;

  /** Ancestors this near the root are found by index (Cohen's display); others by walking up. */
  private static final int DISPLAY_DEPTH = 8;

  private final @Nullable RuntimeClass superclass;
  private final List<RuntimeClass> directInterfaces;
  private final int depth;
  private final int height;
  private final RuntimeClass[] display;
  private final Set<RuntimeClass> allInterfaces;

  Supertypes(@Nullable RuntimeClass superclass, List<RuntimeClass> directInterfaces) {
    this.superclass = superclass;
    this.directInterfaces = List.copyOf(directInterfaces);
    Set<RuntimeClass> inherited = Set.of();
    if (superclass == null) {
      depth = 0;
      display = new RuntimeClass[0];
    } else {
      Supertypes above = superclass.supertypes();
      depth = above.depth + 1;
      inherited = above.allInterfaces;
      if (depth <= DISPLAY_DEPTH) {
        display = Arrays.copyOf(above.display, depth);
        display[depth - 1] = superclass;
      } else {
        display = above.display;
      }
    }
    int highest = superclass == null ? -1 : superclass.supertypes().height;
    for (RuntimeClass type : directInterfaces) {
      highest = Math.max(highest, type.supertypes().height);
    }
    height = highest + 1;
    allInterfaces = directInterfaces.isEmpty() ? inherited : closure(directInterfaces, inherited);
  }

  private static Set<RuntimeClass> closure(List<RuntimeClass> direct, Set<RuntimeClass> inherited) {
    Set<RuntimeClass> all = new LinkedHashSet<>();
    for (RuntimeClass type : direct) {
      all.add(type);
      all.addAll(type.supertypes().allInterfaces);
    }
    all.addAll(inherited);
    return all;
  }

  @Nullable RuntimeClass superclass() {
    return superclass;
  }

  List<RuntimeClass> directInterfaces() {
    return directInterfaces;
  }

  /** Returns the length of the longest chain of supertypes. */
  int height() {
    return height;
  }

  /** Returns the direct superinterfaces, each before its own. */
  Iterator<RuntimeClass> ownInterfaces() {
    return interfaceGraph().depthFirstPreOrder(directInterfaces).iterator();
  }

  /** Returns the direct superinterfaces, each after its own. */
  Iterable<RuntimeClass> ownInterfacesFromTheTop() {
    return interfaceGraph().depthFirstPostOrder(directInterfaces);
  }

  private static Traverser<RuntimeClass> interfaceGraph() {
    return Traverser.forGraph(type -> type.supertypes().directInterfaces);
  }

  /** Returns every superinterface: the direct ones depth first, then the superclass's. */
  Set<RuntimeClass> allInterfaces() {
    return allInterfaces;
  }

  int depth() {
    return depth;
  }

  /** Returns whether {@code other} is a proper superclass or superinterface. */
  boolean contains(RuntimeClass other) {
    if (other.isInterface()) {
      return allInterfaces.contains(other);
    }
    int otherDepth = other.supertypes().depth;
    if (otherDepth < display.length) {
      return display[otherDepth] == other;
    }
    RuntimeClass ancestor = superclass;
    while (ancestor != null && ancestor.supertypes().depth > otherDepth) {
      ancestor = ancestor.supertypes().superclass;
    }
    return ancestor == other;
  }
}
