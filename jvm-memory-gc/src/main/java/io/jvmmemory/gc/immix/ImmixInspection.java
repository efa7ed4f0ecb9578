package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.Inspection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What both forms of Immix promise. Since pins can forbid it, they promise nothing of evacuation.
 */
record ImmixInspection(Grid grid, ImmixSpace space, @Nullable StickyMarks generations)
    implements Inspection, Inspection.Headroom {
  @Override
  public Optional<Headroom> headroom() {
    return Optional.of(this);
  }

  @Override
  public Optional<RememberedSet> rememberedSet() {
    return Optional.ofNullable(generations);
  }

  @Override
  public long assuredWords(long liveObjects, long liveWords) {
    // At worst the objects cut the rest into equal runs, each with a partly live line at both ends.
    long hole = (grid.words() - liveWords) / (liveObjects + 1) - 2L * grid.lineWords();
    // Only a large object can use a hole that spans blocks.
    return (hole > grid.blockWords() / 2 ? hole : hole / 2) - space.keptWords();
  }

  @Override
  public long wasteAfterFullCollection(long liveObjects) {
    return 2L * grid.lineWords() * liveObjects;
  }

  @Override
  public int wasteOfAllocation() {
    return grid.lineWords();
  }
}
