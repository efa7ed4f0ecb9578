package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Inspection;
import java.util.Optional;

/**
 * The promises of a collector that may keep any amount of garbage: only the room that is free
 * already, or that its one space can grow by.
 *
 * @param space that space
 */
public record UnreclaimedHeadroom(ContiguousSpace space)
    implements Inspection, Inspection.Headroom {
  @Override
  public Optional<Headroom> headroom() {
    return Optional.of(this);
  }

  @Override
  public long assuredWords(long liveObjects, long liveWords) {
    return Math.max(space.largestFreeWords(), space.reservedEnd() - space.top());
  }

  @Override
  public long wasteAfterFullCollection(long liveObjects) {
    return new SpaceHeadroom(space).wasteAfterFullCollection(liveObjects);
  }

  @Override
  public int wasteOfAllocation() {
    return new SpaceHeadroom(space).wasteOfAllocation();
  }
}
