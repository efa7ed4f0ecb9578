package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.parts.AgeTable;
import java.util.Optional;

/** Reveals the regions, the remembered sets and the marking. */
record GarbageFirstInspection(
    Memory memory, Regions regions, RememberedSets remembered, MarkingCycle cycle, Policy policy)
    implements Inspection,
        Inspection.Headroom,
        Inspection.Ages,
        Inspection.RememberedSet,
        Inspection.Marking {
  @Override
  public Optional<Headroom> headroom() {
    return Optional.of(this);
  }

  @Override
  public Optional<Ages> ages() {
    return Optional.of(this);
  }

  @Override
  public Optional<RememberedSet> rememberedSet() {
    return Optional.of(this);
  }

  @Override
  public Optional<Marking> marking() {
    return cycle.marker().map(marker -> this);
  }

  /** A compaction leaves the free regions adjacent, and all others but one more than half full. */
  @Override
  public long assuredWords(long liveObjects, long liveWords) {
    long taken = 1 + 2 * liveWords / regions.words();
    return Math.max(regions.count() - taken, regions.longestFreeRun()) * regions.words();
  }

  @Override
  public long wasteAfterFullCollection(long liveObjects) {
    return Math.min(
        liveObjects * regions.words(), (long) regions.tenuredCount() * regions.words() / 2);
  }

  /** The end of a region that is too short for the object, or that a humongous one leaves over. */
  @Override
  public int wasteOfAllocation() {
    return regions.words() - 2;
  }

  @Override
  public int generationOf(int object) {
    return regions.at(object).isYoung() ? 0 : 1;
  }

  @Override
  public int ageOf(int object) {
    return regions.at(object).isYoung() ? memory.load(object) : 0;
  }

  @Override
  public int maxAge() {
    return AgeTable.MAX_AGE;
  }

  @Override
  public int tenuringThreshold(int generation) {
    return generation == 0 ? policy.tenuringThreshold() : 0;
  }

  /** The sets of old regions are complete only once the cycle that chose them has ended. */
  @Override
  public boolean mustRemember(int holder, int target) {
    Region from = regions.at(holder);
    Region to = regions.at(target);
    boolean evacuable = to.isYoung() || (remembered.isTracked(to) && !cycle.isActive());
    return from.isTenured() && evacuable && !from.equals(to);
  }

  @Override
  public void forEachEntry(Space.RangeVisitor visitor) {
    remembered.forEachSlot(slot -> visitor.visit(slot, slot + 1));
  }

  @Override
  public Tricolour invariant() {
    return Tricolour.WEAK;
  }

  @Override
  public Colour colourOf(int object) {
    return cycle.marker().orElseThrow().colourOf(object);
  }
}
