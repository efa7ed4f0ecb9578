package io.jvmmemory.gc.marksweep;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.FreeListSpace;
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
 * Marks what is reachable and puts the rest on free lists (McCarthy, "Recursive Functions of
 * Symbolic Expressions and Their Computation by Machine", 1960). Objects never move.
 */
public final class MarkSweep implements CollectorFactory {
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
    return new Instance(
        context,
        new FreeListSpace(context, size, context.memory().start()),
        new MarkBitmap(context));
  }

  private record Instance(CollectorContext context, FreeListSpace space, MarkBitmap marks)
      implements Collector {
    @Override
    public List<FreeListSpace> spaces() {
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
        cycle.phase("sweep");
        space.sweep(marks);
        space.growAfter(pause);
      }
    }
  }
}
