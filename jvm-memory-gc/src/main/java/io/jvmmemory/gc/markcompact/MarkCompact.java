package io.jvmmemory.gc.markcompact;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.Compactor;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import io.jvmmemory.gc.parts.SpaceHeadroom;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Set;

/**
 * Marks what is reachable and slides it to the bottom of the heap, in order (Kermany and Petrank,
 * "The Compressor", 2006).
 */
public final class MarkCompact implements CollectorFactory {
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
  public HeapLayout defaultLayout() {
    return HeapLayout.singleSpace();
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Geometries.requireOneGeneration(geometry, Generation.Form.SINGLE, name());
  }

  @Override
  public Collector create(CollectorContext context) {
    SpaceSize size = context.geometry().spaces().get(0);
    BumpSpace space = new BumpSpace(context.memory(), size, context.memory().start());
    MarkBitmap marks = new MarkBitmap(context);
    return new Instance(context, space, marks, new Compactor(context, marks));
  }

  private record Instance(
      CollectorContext context, BumpSpace space, MarkBitmap marks, Compactor compactor)
      implements Collector {
    @Override
    public List<BumpSpace> spaces() {
      return List.of(space);
    }

    @Override
    public boolean allocate(AllocationRequest request) {
      return space.allocate(request);
    }

    @Override
    public Inspection inspection() {
      return SpaceHeadroom.of(space);
    }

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
  }
}
