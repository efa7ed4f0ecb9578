package io.jvmmemory.gc.marksweep;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.onespace.OneSpaceCollector;
import io.jvmmemory.gc.onespace.OneSpaceFactory;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.SpaceSize;
import java.util.Set;

/**
 * Marks what is reachable and puts the rest on free lists (McCarthy, "Recursive Functions of
 * Symbolic Expressions and Their Computation by Machine", 1960). Objects never move.
 */
public final class MarkSweep extends OneSpaceFactory {
  /** Creates the factory. */
  public MarkSweep() {}

  @Override
  public String name() {
    return "mark-sweep";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.ORDER_PRESERVING, Capability.COMPLETE);
  }

  @Override
  public Collector create(CollectorContext context) {
    SpaceSize size = context.geometry().spaces().get(0);
    FreeListSpace space = new FreeListSpace(context, size, context.memory().start());
    MarkBitmap marks = new MarkBitmap(context);
    return new OneSpaceCollector(space) {
      @Override
      public void collect(Pause pause) {
        try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
          cycle.phase("mark");
          marks.clear(space);
          new Marker(context, cycle, marks).markFromRoots();
          cycle.phase("sweep");
          space.sweep(marks);
          space.growAfter(pause);
        }
      }
    };
  }
}
