package io.jvmmemory.gc.onespace;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.gc.parts.ContiguousSpace;
import io.jvmmemory.gc.parts.SpaceHeadroom;
import java.util.List;

/** Allocates in one space, and leaves only the collection to a subclass. */
public abstract class OneSpaceCollector implements Collector {
  private final ContiguousSpace space;

  protected OneSpaceCollector(ContiguousSpace space) {
    this.space = space;
  }

  @Override
  public final List<ContiguousSpace> spaces() {
    return List.of(space);
  }

  @Override
  public final boolean allocate(AllocationRequest request) {
    return space.allocate(request);
  }

  @Override
  public final Inspection inspection() {
    return SpaceHeadroom.of(space);
  }
}
