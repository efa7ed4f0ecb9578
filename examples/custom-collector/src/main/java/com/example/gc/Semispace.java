package com.example.gc;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.Evacuator;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Set;

/** Allocates in one half of the heap, and copies what is reachable to the other. */
public final class Semispace implements CollectorFactory {
  @Override
  public String name() {
    return "semispace";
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
    Memory memory = context.memory();
    List<SpaceSize> sizes = context.geometry().spaces();
    BumpSpace low = new BumpSpace(memory, sizes.get(0), memory.start());
    BumpSpace high = new BumpSpace(memory, sizes.get(1), low.reservedEnd());

    return new Collector() {
      private BumpSpace current = low;

      @Override
      public List<BumpSpace> spaces() {
        return List.of(low, high);
      }

      @Override
      public boolean allocate(AllocationRequest request) {
        return current.allocate(request);
      }

      @Override
      public void collect(Pause pause) {
        try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
          BumpSpace from = current;
          current = from == low ? high : low;
          new Evacuator(context, cycle, from, current).evacuate();
        }
      }
    };
  }
}
