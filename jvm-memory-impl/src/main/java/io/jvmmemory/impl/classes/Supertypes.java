package io.jvmmemory.impl.classes;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.graph.Traverser;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class's place in the hierarchy. {@link Ancestors} has the top of it by id, for speed. */
final class Supertypes {
  /** The most levels of supertypes that a class may have. Each lists all its interfaces. */
  static final int MAX_HEIGHT = 1024;

  private final @Nullable RuntimeClass superclass;
  private final List<RuntimeClass> directInterfaces;
  private final int depth;
  private final int height;
  private final ImmutableSet<RuntimeClass> allInterfaces;

  /** Those of a superclass 1, 3, 7 or 2^n - 1 levels up (Myers's jump pointers), or the root's. */
  private final Supertypes jump;

  Supertypes(@Nullable RuntimeClass superclass, List<RuntimeClass> directInterfaces) {
    this.superclass = superclass;
    this.directInterfaces = List.copyOf(directInterfaces);
    ImmutableSet<RuntimeClass> inherited = ImmutableSet.of();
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
    allInterfaces = directInterfaces.isEmpty() ? inherited : closure(directInterfaces, inherited);
  }

  private int jumpLength() {
    return depth - jump.depth;
  }

  private static ImmutableSet<RuntimeClass> closure(
      List<RuntimeClass> direct, Set<RuntimeClass> inherited) {
    ImmutableSet.Builder<RuntimeClass> all = ImmutableSet.builder();
    for (RuntimeClass type : direct) {
      all.add(type).addAll(type.supertypes().allInterfaces);
    }
    return all.addAll(inherited).build();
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
  ImmutableSet<RuntimeClass> allInterfaces() {
    return allInterfaces;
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
