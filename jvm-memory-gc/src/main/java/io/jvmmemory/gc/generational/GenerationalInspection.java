package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.parts.AgeTable;
import io.jvmmemory.gc.parts.SpaceHeadroom;
import java.util.Optional;

/** Reveals the generations. It goes by the spaces, so that it can disagree with the barrier. */
record GenerationalInspection(Memory memory, Generations heap, SerialPolicy policy, Sizing sizing)
    implements Inspection, Inspection.Ages, Inspection.RememberedSet {
  @Override
  public Optional<Headroom> headroom() {
    return Optional.of(
        SpaceHeadroom.of(
            heap.old(), sizing.assuredOldWords(), policy.deadWordsOf(heap.old().maxWords())));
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
  public int generationOf(int object) {
    int level = 0;
    while (level < heap.young().size() && object < heap.young().get(level).eden().start()) {
      level++;
    }
    return level;
  }

  @Override
  public int ageOf(int object) {
    return heap.old().contains(object) ? 0 : memory.load(object);
  }

  @Override
  public int maxAge() {
    return AgeTable.MAX_AGE;
  }

  @Override
  public int tenuringThreshold(int generation) {
    return generation < heap.young().size() ? policy.tenuring(generation).threshold() : 0;
  }

  @Override
  public boolean mustRemember(int holder, int target) {
    return generationOf(holder) > generationOf(target);
  }

  @Override
  public void forEachEntry(Space.RangeVisitor visitor) {
    heap.cards().forEachSlot(slot -> visitor.visit(slot, slot + 1));
  }
}
