package io.jvmmemory.gc.noop;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.onespace.OneSpaceFactory;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.SpaceHeadroom;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.layout.SpaceSize;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Allocates, and never collects (JEP 318, "Epsilon: A No-Op Garbage Collector"). It is the baseline
 * for what another collector costs.
 */
public final class NoOp extends OneSpaceFactory {
  /** Creates the factory. */
  public NoOp() {}

  @Override
  public String name() {
    return "no-op";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.ORDER_PRESERVING);
  }

  @Override
  public Optional<String> selectingFlag() {
    return Optional.of("UseEpsilonGC");
  }

  @Override
  public Collector create(CollectorContext context) {
    // Unlike a bump space, this one takes back the end of each buffer that a pause retires.
    SpaceSize size = context.geometry().spaces().get(0);
    return new Instance(new FreeListSpace(context, size, context.memory().start()));
  }

  private record Instance(FreeListSpace space) implements Collector {
    @Override
    public List<FreeListSpace> spaces() {
      return List.of(space);
    }

    @Override
    public boolean allocate(AllocationRequest request) {
      if (request.words() > space.largestFreeWords()) {
        space.resize(2L * space.capacityWords() + request.words());
      }
      return space.allocate(request);
    }

    @Override
    public void collect(Pause pause) {
      try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
        cycle.reportOutcome(CollectionOutcome.SKIPPED);
      }
    }

    @Override
    public Inspection inspection() {
      return SpaceHeadroom.unreclaimed(space);
    }
  }
}
