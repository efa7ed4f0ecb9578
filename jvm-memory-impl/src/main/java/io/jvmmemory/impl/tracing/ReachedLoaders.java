package io.jvmmemory.impl.tracing;

import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.impl.classes.RuntimeMethodArea;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The loaders that one search has found alive. It starts with those that are held, or that a frame
 * uses.
 */
public final class ReachedLoaders {
  private final RuntimeMethodArea methodArea;
  private final Set<RuntimeLoader> reached = new HashSet<>();
  private final Queue<RuntimeLoader> unvisited = new ArrayDeque<>();

  /** None comes or goes while the world is stopped for the search. */
  private final int loaderCount;

  ReachedLoaders(Liveness liveness) {
    methodArea = liveness.methodArea;
    loaderCount = methodArea.runtimeLoaders().size();
    methodArea.runtimeLoaders().stream().filter(RuntimeLoader::isHeld).forEach(this::reach);
    if (reached.size() < loaderCount) {
      liveness.classesOfFrames.accept(type -> reach(type.loader()));
    }
  }

  /** Notes the loaders that a live object keeps: its class's, and the one that it may stand for. */
  public void reachFrom(int object) {
    if (reached.size() < loaderCount) {
      reach(methodArea.table().classOf(object).loader());
      reach(methodArea.loaderNamedBy(object));
    }
  }

  private void reach(RuntimeLoader first) {
    for (RuntimeLoader loader = first;
        loader != null && reached.add(loader);
        loader = loader.parentLoader()) {
      unvisited.add(loader);
    }
  }

  public boolean contains(RuntimeLoader loader) {
    return reached.contains(loader);
  }

  /** Visits each reached loader once, and returns whether there was a new one. */
  public boolean forEachNew(Consumer<RuntimeLoader> visitor) {
    boolean any = !unvisited.isEmpty();
    while (!unvisited.isEmpty()) {
      visitor.accept(unvisited.remove());
    }
    return any;
  }

  void unloadTheRest() {
    methodArea.unloadIf(loader -> !reached.contains(loader));
  }
}
