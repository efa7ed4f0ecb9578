package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import java.util.Optional;

/**
 * The promises of a collector whose full collection can leave all live objects in one space.
 *
 * @param space that space
 * @param capacityWords the capacity that it has or grows to before an allocation fails
 * @param deadWords the dead space that a full collection may keep, unless it is the last resort
 */
public record SpaceHeadroom(ContiguousSpace space, int capacityWords, int deadWords)
    implements Inspection, Inspection.Headroom {
  /** A hole of this size is too small for any object. */
  private static final int SLIVER_WORDS = Memory.MIN_OBJECT_WORDS - 2;

  /** Promises all that {@code space} can grow to. */
  public SpaceHeadroom(ContiguousSpace space) {
    this(space, space.maxWords(), 0);
  }

  @Override
  public Optional<Headroom> headroom() {
    return Optional.of(this);
  }

  @Override
  public long assuredWords(long liveObjects, long liveWords) {
    long free = capacityWords - heldBackWords() - liveWords;
    // At worst, objects that stay put cut the free words into equal holes.
    return Math.max(isSwept() ? free / (liveObjects + 1) : free, space.largestFreeWords());
  }

  @Override
  public long wasteAfterFullCollection(long liveObjects) {
    return isSwept() ? SLIVER_WORDS * liveObjects : (long) heldBackWords() + deadWords;
  }

  @Override
  public int wasteOfAllocation() {
    return isSwept() ? SLIVER_WORDS : 0;
  }

  private boolean isSwept() {
    return space instanceof FreeListSpace;
  }

  private int heldBackWords() {
    return space instanceof BumpSpace compacted ? compacted.heldBackWords() : 0;
  }
}
