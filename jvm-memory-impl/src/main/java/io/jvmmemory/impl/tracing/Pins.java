package io.jvmmemory.impl.tracing;

import static com.google.common.base.Preconditions.checkState;

import io.jvmmemory.collector.Tracer;
import io.jvmmemory.heap.Root;
import io.jvmmemory.impl.roots.RootSource;
import io.jvmmemory.impl.roots.RootTable;
import java.util.function.IntUnaryOperator;

/**
 * Roots whose objects must not move. A collector that moves one is stopped before anything sees it.
 */
public final class Pins implements RootSource {
  private final RootTable table = new RootTable();
  private final RootSource roots = table.asRoots(Root.Kind.PIN, object -> "pin");

  Pins() {}

  public RootTable table() {
    return table;
  }

  /** Tells {@code tracer} of each pinned object, before it traces any. */
  void announce(Tracer tracer) {
    table.update(
        tracer.lowestCollected(),
        object -> {
          tracer.pin(object);
          return object;
        });
  }

  @Override
  public void update(int lowest, IntUnaryOperator newValue) {
    table.update(
        lowest,
        object -> {
          checkState(
              newValue.applyAsInt(object) == object,
              "The pinned object at word %s has been moved",
              object);
          return object;
        });
  }

  @Override
  public void describe(Sink sink) {
    roots.describe(sink);
  }
}
