package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import java.util.Optional;

/**
 * The promises of a collector whose full collection leaves all live objects in one space. Return it
 * from {@link io.jvmmemory.collector.Collector#inspection}, or from your own {@link
 * Inspection#headroom}.
 */
public final class SpaceHeadroom implements Inspection, Inspection.Headroom {
  /** A hole of this size is too small for any object. */
  private static final int SLIVER_WORDS = Memory.MIN_OBJECT_WORDS - 2;

  private final ContiguousSpace space;
  private final int capacityWords;
  private final int deadWords;
  private final boolean reclaims;

  private SpaceHeadroom(ContiguousSpace space, int capacityWords, int deadWords, boolean reclaims) {
    this.space = space;
    this.capacityWords = capacityWords;
    this.deadWords = deadWords;
    this.reclaims = reclaims;
  }

  /** Promises all that {@code space} can grow to. */
  public static SpaceHeadroom of(ContiguousSpace space) {
    return of(space, space.maxWords(), 0);
  }

  /**
   * Promises a part of that.
   *
   * @param capacityWords the capacity that the space has or grows to before an allocation fails
   * @param deadWords the dead space that a full collection may keep, unless it is the last resort
   */
  public static SpaceHeadroom of(ContiguousSpace space, int capacityWords, int deadWords) {
    return new SpaceHeadroom(space, capacityWords, deadWords, /* reclaims= */ true);
  }

  /**
   * Promises only the room that is free already, or that {@code space} can grow by. This is for a
   * collector that may keep any amount of garbage.
   */
  public static SpaceHeadroom unreclaimed(ContiguousSpace space) {
    return new SpaceHeadroom(space, space.maxWords(), 0, /* reclaims= */ false);
  }

  @Override
  public Optional<Headroom> headroom() {
    return Optional.of(this);
  }

  @Override
  public long assuredWords(long liveObjects, long liveWords) {
    return Math.max(
        space.largestFreeWords(),
        reclaims ? leastHole(liveObjects, liveWords) : space.reservedEnd() - space.top());
  }

  @Override
  public long wasteAfterFullCollection(long liveObjects) {
    return isSwept() ? SLIVER_WORDS * liveObjects : (long) heldBackWords() + deadWords;
  }

  @Override
  public int wasteOfAllocation() {
    return isSwept() ? SLIVER_WORDS : 0;
  }

  private long leastHole(long liveObjects, long liveWords) {
    long free = capacityWords - heldBackWords() - liveWords;
    // At worst, objects that stay put cut the free words into equal holes.
    return isSwept() ? free / (liveObjects + 1) : free;
  }

  private boolean isSwept() {
    return space instanceof FreeListSpace;
  }

  private int heldBackWords() {
    return space instanceof BumpSpace compacted ? compacted.heldBackWords() : 0;
  }
}
