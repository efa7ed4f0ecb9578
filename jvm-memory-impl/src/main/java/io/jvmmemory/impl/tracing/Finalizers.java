package io.jvmmemory.impl.tracing;

import io.jvmmemory.collector.Tracer;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.roots.RootQueue;
import io.jvmmemory.impl.roots.RootTable;
import io.jvmmemory.impl.roots.Roots;
import java.util.function.IntUnaryOperator;

/** The objects that have a finalizer still to run (JLS 12.6). */
public final class Finalizers {
  /** Those not yet found dead. An entry leaves the table when it is cleared. */
  private final RootTable registered = new RootTable();

  private final RootQueue waiting;

  Finalizers(Roots roots) {
    waiting = new RootQueue(roots, Root.Kind.FINALIZER, "finalizer queue");
    registered.onCleared(registered::remove);
  }

  /** Registers a new object. */
  public void register(int object) {
    registered.add(object);
  }

  /** Returns the object that has waited longest, or 0. */
  public int poll() {
    return waiting.poll();
  }

  /** Returns how many objects wait for their finalizer. */
  public int readyCount() {
    return waiting.size();
  }

  /** Queues the dead objects and traces them, all at once, so that none hides another. */
  void reviveDead(Tracer tracer) {
    Addresses dead = new Addresses();
    registered.update(
        tracer.lowestCollected(),
        object -> {
          int survivor = tracer.survivorOf(object);
          if (survivor == 0) {
            dead.add(object);
          }
          return survivor;
        });
    dead.forEach(object -> waiting.add(tracer.trace(object)));
  }

  void update(IntUnaryOperator newValue) {
    registered.update(0, newValue);
  }
}
