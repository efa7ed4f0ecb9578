package io.jvmmemory.gc.copying;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.Evacuator;
import io.jvmmemory.gc.parts.Geometries;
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
 * Allocates in one half of the heap, and copies what is reachable to the other (Cheney, "A
 * Nonrecursive List Compacting Algorithm", 1970).
 */
public final class Copying implements CollectorFactory {
  /** Creates the factory. */
  public Copying() {}

  @Override
  public String name() {
    return "copying";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOVING, Capability.COMPLETE);
  }

  @Override
  public HeapLayout defaultLayout() {
    return HeapLayout.semispaces();
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Geometries.requireOneGeneration(geometry, Generation.Form.SEMISPACES, name());
  }

  @Override
  public Collector create(CollectorContext context) {
    return new Instance(context, context.geometry().spaces());
  }

  private static final class Instance implements Collector {
    private final CollectorContext context;
    private final List<BumpSpace> spaces;
    private BumpSpace toSpace;
    private BumpSpace fromSpace;

    Instance(CollectorContext context, List<SpaceSize> sizes) {
      this.context = context;
      toSpace = new BumpSpace(context.memory(), sizes.get(0), context.memory().start());
      fromSpace = new BumpSpace(context.memory(), sizes.get(1), toSpace.reservedEnd());
      spaces = List.of(toSpace, fromSpace);
    }

    @Override
    public List<BumpSpace> spaces() {
      return spaces;
    }

    @Override
    public boolean allocate(AllocationRequest request) {
      return toSpace.allocate(request);
    }

    @Override
    public Inspection inspection() {
      return SpaceHeadroom.of(toSpace);
    }

    @Override
    public void collect(Pause pause) {
      try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
        BumpSpace full = toSpace;
        toSpace = fromSpace;
        fromSpace = full;
        cycle.phase("evacuate");
        new Evacuator(context, cycle, fromSpace, toSpace).evacuate();
        toSpace.growAfter(pause);
        fromSpace.resize(toSpace.capacityWords());
      }
    }
  }
}
