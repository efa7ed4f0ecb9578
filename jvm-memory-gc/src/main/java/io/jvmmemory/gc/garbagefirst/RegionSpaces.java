package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.gc.parts.Allocator;
import java.util.List;
import java.util.function.IntSupplier;

/** The four spaces. As an allocator, it places objects that are not to be young. */
record RegionSpaces(
    Regions regions, RegionSpace eden, RegionSpace survivor, RegionSpace humongous, RegionSpace old)
    implements Allocator {
  /** As in HotSpot, eden counts the free regions that it may yet take, and old all the others. */
  static RegionSpaces of(Regions regions, Policy policy) {
    IntSupplier forEden =
        () ->
            Math.max(
                0,
                Math.min(
                    regions.freeCount(), policy.edenLimit() - regions.count(Region.Kind.EDEN)));
    return new RegionSpaces(
        regions,
        new RegionSpace(regions, Region.Kind.EDEN, policy::edenLimit, forEden),
        new RegionSpace(regions, Region.Kind.SURVIVOR, policy::survivorLimit, () -> 0),
        new RegionSpace(regions, Region.Kind.HUMONGOUS, regions::count, () -> 0),
        new RegionSpace(
            regions,
            Region.Kind.OLD,
            regions::count,
            () -> regions.freeCount() - forEden.getAsInt()));
  }

  List<RegionSpace> all() {
    return List.of(eden, survivor, humongous, old);
  }

  /** Returns where a new object belongs. */
  RegionSpace homeOf(int words) {
    return regions.isHumongous(words) ? humongous : eden;
  }

  @Override
  public long claim(int minWords, int maxWords) {
    return (regions.isHumongous(minWords) ? humongous : old).claim(minWords, maxWords);
  }

  @Override
  public void unclaim(int start, int end) {
    old.unclaim(start, end);
  }
}
