package io.jvmmemory.impl.classes;

import static java.util.Objects.requireNonNull;

import com.google.common.graph.Traverser;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class's place in the hierarchy. {@link Ancestors} has the top of it by id, for speed. */
final class Supertypes {
  /** The most levels of supertypes that a class may have. Each lists all its interfaces. */
  static final int MAX_HEIGHT = 1024;

  private final @Nullable RuntimeClass superclass;
  private final List<RuntimeClass> directInterfaces;
  private final int depth;
  private final int height;
  private final Interfaces allInterfaces;

  /** Those of a superclass 1, 3, 7 or 2^n - 1 levels up (Myers's jump pointers), or the root's. */
  private final Supertypes jump;

  Supertypes(@Nullable RuntimeClass superclass, List<RuntimeClass> directInterfaces) {
    this.superclass = superclass;
    this.directInterfaces = List.copyOf(directInterfaces);
    Interfaces inherited = Interfaces.NONE;
    int highest = -1;
    if (superclass == null) {
      depth = 0;
      jump = this;
    } else {
      Supertypes above = superclass.supertypes();
      depth = above.depth + 1;
      jump = above.jumpLength() == above.jump.jumpLength() ? above.jump.jump : above;
      inherited = above.allInterfaces;
      highest = above.height;
    }
    for (RuntimeClass type : directInterfaces) {
      highest = Math.max(highest, type.supertypes().height);
    }
    height = highest + 1;
    allInterfaces = inherited.with(directInterfaces);
  }

  private int jumpLength() {
    return depth - jump.depth;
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
  List<RuntimeClass> allInterfaces() {
    return allInterfaces.asList();
  }

  boolean hasInterface(RuntimeClass type) {
    return allInterfaces.contains(type);
  }

  int depth() {
    return depth;
  }

  /** Returns the superclass that has this lesser depth, in a logarithmic number of steps. */
  RuntimeClass superclassAt(int wantedDepth) {
    Supertypes below = this;
    while (below.depth > wantedDepth + 1) {
      below =
          below.jump.depth > wantedDepth
              ? below.jump
              : requireNonNull(below.superclass).supertypes();
    }
    return requireNonNull(below.superclass);
  }
}
