package io.jvmmemory.gc.markcompact;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.onespace.OneSpaceCollector;
import io.jvmmemory.gc.onespace.OneSpaceFactory;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.Compactor;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.SpaceSize;
import java.util.Set;

/**
 * Marks what is reachable and slides it to the bottom of the heap, in order (Kermany and Petrank,
 * "The Compressor", 2006).
 */
public final class MarkCompact extends OneSpaceFactory {
  /** Creates the factory. */
  public MarkCompact() {}

  @Override
  public String name() {
    return "mark-compact";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOVING, Capability.ORDER_PRESERVING, Capability.COMPLETE);
  }

  @Override
  public Collector create(CollectorContext context) {
    SpaceSize size = context.geometry().spaces().get(0);
    BumpSpace space = new BumpSpace(context.memory(), size, context.memory().start());
    MarkBitmap marks = new MarkBitmap(context);
    Compactor compactor = new Compactor(context, marks);
    return new OneSpaceCollector(space) {
      @Override
      public void collect(Pause pause) {
        try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
          cycle.phase("mark");
          marks.clear(space);
          new Marker(context, cycle, marks).markFromRoots();
          cycle.phase("compact");
          compactor.compact(cycle, space);
          space.growAfter(pause);
        }
      }
    };
  }
}
