package io.jvmmemory.testkit;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a graph of {@code Object[]}s, whose root is node 0.
 *
 * @param nodes the elements of each node: the numbers of nodes, or {@link #NULL}
 */
public record ObjectGraph(List<List<Integer>> nodes) {
  /** An element that is null. */
  public static final int NULL = -1;

  /** Copies the lists, and refuses an empty graph or an edge that leads out of it. */
  public ObjectGraph {
    checkArgument(!nodes.isEmpty(), "A graph needs a root");
    nodes = nodes.stream().map(List::copyOf).toList();
    for (List<Integer> edges : nodes) {
      for (int edge : edges) {
        checkArgument(
            edge >= NULL && edge < nodes.size(),
            "There is no node %s among %s",
            edge,
            nodes.size());
      }
    }
  }

  /**
   * Returns what {@code root} leads to, numbered as by {@link #reachable}. No other thread may run.
   */
  public static ObjectGraph read(Handle root) {
    return breadthFirst(
        root,
        Handle::address,
        node -> {
          List<@Nullable Handle> elements = new ArrayList<>();
          for (int i = 0; i < node.length(); i++) {
            elements.add(node.get(i));
          }
          return elements;
        });
  }

  /** Returns the part that the root leads to, numbered breadth first. */
  public ObjectGraph reachable() {
    return breadthFirst(
        0,
        node -> node,
        node -> {
          List<@Nullable Integer> elements = new ArrayList<>(nodes.get(node));
          elements.replaceAll(edge -> Objects.equals(edge, NULL) ? null : edge);
          return elements;
        });
  }

  /** Allocates every node, and returns the root. The nodes that it does not lead to are garbage. */
  public Handle allocate(Jvm jvm, HandleScope scope) {
    JvmClass array = jvm.methodArea().load("[Ljava/lang/Object;");
    List<Handle> objects =
        nodes.stream().map(edges -> scope.allocateArray(array, edges.size())).toList();
    for (int node = 0; node < nodes.size(); node++) {
      List<Integer> edges = nodes.get(node);
      for (int i = 0; i < edges.size(); i++) {
        objects.get(node).set(i, edges.get(i) == NULL ? null : objects.get(edges.get(i)));
      }
    }
    objects.subList(1, objects.size()).forEach(Handle::release);
    return objects.get(0);
  }

  private static <T> ObjectGraph breadthFirst(
      T root, ToLongFunction<T> identity, Function<T, List<@Nullable T>> elements) {
    List<T> found = new ArrayList<>(List.of(root));
    Map<Long, Integer> numbers = new HashMap<>(Map.of(identity.applyAsLong(root), 0));
    List<List<Integer>> nodes = new ArrayList<>();
    while (nodes.size() < found.size()) {
      List<Integer> edges = new ArrayList<>();
      for (T target : elements.apply(found.get(nodes.size()))) {
        if (target != null
            && numbers.putIfAbsent(identity.applyAsLong(target), found.size()) == null) {
          found.add(target);
        }
        edges.add(target == null ? NULL : numbers.get(identity.applyAsLong(target)));
      }
      nodes.add(edges);
    }
    return new ObjectGraph(nodes);
  }
}
