package io.jvmmemory.impl.classes;

import io.jvmmemory.classes.JvmMethod;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of a class and its superclasses, by name and descriptor. It is a balanced tree
 * (Andersson's) that never changes, so a subclass's index shares all but a few paths with its
 * superclass's, and neither making nor searching one depends on how deep the class is.
 */
final class MethodIndex {
  static final MethodIndex EMPTY = new MethodIndex(null);

  /** A method, and the nearest one with its name and descriptor in a superclass. */
  static final class Declaration {
    final RuntimeMethod method;
    final @Nullable Declaration above;
    final boolean isFinalHereOrAbove;

    private Declaration(RuntimeMethod method, @Nullable Declaration above) {
      this.method = method;
      this.above = above;
      isFinalHereOrAbove =
          (method.isVirtual() && Modifier.isFinal(method.modifiers()))
              || (above != null && above.isFinalHereOrAbove);
    }
  }

  private record Node(
      Declaration declaration, @Nullable Node left, @Nullable Node right, int level) {
    Node with(@Nullable Node newLeft, @Nullable Node newRight) {
      return new Node(declaration, newLeft, newRight, level);
    }
  }

  private final @Nullable Node root;

  private MethodIndex(@Nullable Node root) {
    this.root = root;
  }

  /** Returns the index of a subclass that declares {@code methods}. */
  MethodIndex with(List<RuntimeMethod> methods) {
    Node tree = root;
    for (RuntimeMethod method : methods) {
      tree = insert(tree, method);
    }
    return new MethodIndex(tree);
  }

  /** Returns the lowest method with the name and descriptor of {@code namesake}, or null. */
  @Nullable Declaration find(JvmMethod namesake) {
    for (Node node = root; node != null; ) {
      int order = compare(namesake, node.declaration.method);
      if (order == 0) {
        return node.declaration;
      }
      node = order < 0 ? node.left : node.right;
    }
    return null;
  }

  private static Node insert(@Nullable Node node, RuntimeMethod method) {
    if (node == null) {
      return new Node(new Declaration(method, null), null, null, 1);
    }
    int order = compare(method, node.declaration.method);
    if (order == 0) {
      return new Node(new Declaration(method, node.declaration), node.left, node.right, node.level);
    }
    return split(
        order < 0
            ? skew(node.with(insert(node.left, method), node.right))
            : node.with(node.left, insert(node.right, method)));
  }

  /** Turns a left child on its parent's level into the parent. */
  private static Node skew(Node node) {
    Node left = node.left;
    return left != null && left.level == node.level
        ? left.with(left.left, node.with(left.right, node.right))
        : node;
  }

  /** Raises the middle one of three nodes on one level. */
  private static Node split(Node node) {
    Node right = node.right;
    return right != null && right.right != null && right.right.level == node.level
        ? new Node(right.declaration, node.with(node.left, right.left), right.right, node.level + 1)
        : node;
  }

  private static int compare(JvmMethod one, JvmMethod other) {
    int order = one.name().compareTo(other.name());
    return order != 0 ? order : one.descriptor().compareTo(other.descriptor());
  }
}
