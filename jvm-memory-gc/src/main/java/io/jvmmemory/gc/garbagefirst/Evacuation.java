package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.AddressStack;
import io.jvmmemory.gc.parts.BlockSet;
import io.jvmmemory.gc.parts.Evacuator;
import java.util.List;

/**
 * Empties the collection set: all young regions, and the old ones that it is given. A region with
 * an object that finds no room becomes old where it is, and the program goes on.
 */
final class Evacuation {
  private final CollectorContext context;
  private final Memory memory;
  private final RegionSpaces spaces;
  private final Regions regions;
  private final RememberedSets remembered;
  private final Policy policy;
  private final BlockSet collectionSet;
  private final BlockSet oldPart;
  private int recordedSlots;

  Evacuation(
      CollectorContext context, RegionSpaces spaces, RememberedSets remembered, Policy policy) {
    this.context = context;
    this.spaces = spaces;
    this.remembered = remembered;
    this.policy = policy;
    memory = context.memory();
    regions = spaces.regions();
    int shift = Integer.numberOfTrailingZeros(regions.words());
    collectionSet = new BlockSet(context, shift);
    oldPart = new BlockSet(context, shift);
  }

  void run(Cycle cycle, List<Region> old) {
    int youngRegions = regions.youngCount();
    List<Region> collected = chooseYoungAnd(old);
    AddressStack crossings = new AddressStack(context);
    Evacuator evacuator =
        new Evacuator(
            context,
            cycle,
            collectionSet,
            spaces.survivor(),
            spaces.old(),
            policy.tenuringThreshold(),
            crossings);
    evacuator.keepOld(oldPart);
    evacuator.traceRoots();
    recordedSlots = 0;
    remembered.drainRecorded(slot -> scanRecorded(slot, evacuator));
    old.forEach(region -> remembered.forEachSlotInto(region, slot -> scan(slot, evacuator)));
    evacuator.finish();

    collected.forEach(region -> reclaim(region, evacuator));
    while (!crossings.isEmpty()) {
      int slot = crossings.pop();
      if (regions.at(slot).isTenured()) {
        remembered.remember(slot);
      }
    }
    crossings.release();
    long survivingWords = evacuator.promotedWords();
    for (Region region : regions.select(Region::isYoung)) {
      survivingWords += region.usedWords();
    }
    policy.evacuated(youngRegions, survivingWords, recordedSlots, evacuator.ages());
  }

  private List<Region> chooseYoungAnd(List<Region> old) {
    spaces.eden().close();
    spaces.survivor().close();
    oldPart.clear();
    old.forEach(region -> oldPart.add(region.index));
    List<Region> collected =
        regions.select(region -> region.isYoung() || oldPart.contains(region.index));
    collectionSet.clear();
    for (Region region : collected) {
      collectionSet.add(region.index);
      if (region.isYoung()) {
        // So the survivor space starts out empty.
        regions.assign(region, Region.Kind.EDEN);
      }
    }
    return collected;
  }

  private void scanRecorded(int slot, Evacuator evacuator) {
    recordedSlots++;
    if (!scan(slot, evacuator) && !collectionSet.covers(slot)) {
      remembered.remember(slot);
    }
  }

  /** Takes a slot as a root if it refers into the collection set from outside, and says so. */
  private boolean scan(int slot, Evacuator evacuator) {
    int value = memory.load(slot);
    boolean isRoot = value != 0 && collectionSet.covers(value) && !collectionSet.covers(slot);
    if (isRoot) {
      evacuator.scanSlot(slot);
    }
    return isRoot;
  }

  private void reclaim(Region region, Evacuator evacuator) {
    remembered.forget(region);
    if (evacuator.hasStranded(region.index)) {
      regions.assign(region, Region.Kind.OLD);
      region.gapWords = evacuator.keepOnlyStranded(region.start, region.top);
    } else {
      regions.free(region);
    }
  }
}
