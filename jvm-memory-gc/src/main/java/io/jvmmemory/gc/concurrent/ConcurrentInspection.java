package io.jvmmemory.gc.concurrent;

import io.jvmmemory.collector.Inspection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds the marking in progress, if any, to what the generations reveal. */
record ConcurrentInspection(Inspection generations, @Nullable OldMarking inProgress)
    implements Inspection {
  @Override
  public Optional<Headroom> headroom() {
    return generations.headroom().map(Compacted::new);
  }

  @Override
  public Optional<Ages> ages() {
    return generations.ages();
  }

  @Override
  public Optional<RememberedSet> rememberedSet() {
    return generations.rememberedSet();
  }

  @Override
  public Optional<Marking> marking() {
    return Optional.ofNullable(inProgress).map(Colours::new);
  }

  private record Colours(OldMarking marking) implements Marking {
    @Override
    public Tricolour invariant() {
      return Tricolour.STRONG;
    }

    @Override
    public Colour colourOf(int object) {
      return marking.colourOf(object);
    }
  }

  /**
   * The promises of a swept space in which, after a full collection, no object divides the room.
   */
  private record Compacted(Headroom swept) implements Headroom {
    @Override
    public long assuredWords(long liveObjects, long liveWords) {
      return swept.assuredWords(0, liveWords);
    }

    @Override
    public long wasteAfterFullCollection(long liveObjects) {
      return 0;
    }

    @Override
    public int wasteOfAllocation() {
      return swept.wasteOfAllocation();
    }
  }
}
