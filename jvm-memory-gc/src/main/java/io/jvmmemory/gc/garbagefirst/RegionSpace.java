package io.jvmmemory.gc.garbagefirst;

import static io.jvmmemory.collector.Memory.bytes;

import io.jvmmemory.collector.Space;
import io.jvmmemory.gc.parts.Allocator;
import io.jvmmemory.gc.parts.Extent;
import io.jvmmemory.heap.SpaceUsage;
import java.util.Locale;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The regions of one kind. It fills one at a time, and takes the next from the free ones. */
final class RegionSpace implements Space, Allocator {
  private final Regions regions;
  private final Region.Kind kind;
  private final IntSupplier limit;
  private final IntSupplier reserved;
  private @Nullable Region open;

  /**
   * Creates an empty space.
   *
   * @param limit the number of regions beyond which it takes no more
   * @param reserved the number of free regions that count as its own
   */
  RegionSpace(Regions regions, Region.Kind kind, IntSupplier limit, IntSupplier reserved) {
    this.regions = regions;
    this.kind = kind;
    this.limit = limit;
    this.reserved = reserved;
  }

  @Override
  public long claim(int minWords, int maxWords) {
    Region region = open != null && minWords <= openWords() ? open : findRoom(minWords);
    if (region == null) {
      return Extent.NONE;
    }
    int start = region.top;
    boolean alone = kind == Region.Kind.HUMONGOUS;
    region.top += alone ? minWords : Math.min(maxWords, region.end - start);
    regions.assign(region, kind);
    open = alone ? null : region;
    return Extent.of(start, region.top);
  }

  @Override
  public void unclaim(int start, int end) {
    regions.at(start).top = start;
  }

  boolean hasRoom(int words) {
    return words <= openWords() || findRoom(words) != null;
  }

  boolean isOpen(Region region) {
    return region.equals(open);
  }

  /** Stops filling the region that is open. */
  void close() {
    open = null;
  }

  @Override
  public void release(int start, int end) {
    Region region = regions.at(start);
    if (end == region.top) {
      region.top = start;
    } else {
      region.gapWords += end - start;
    }
  }

  @Override
  public SpaceUsage usage() {
    long used = regions.stream(kind).mapToLong(Region::usedWords).sum();
    long spare = reserved.getAsInt();
    long run = Math.min(spare, regions.longestFreeRun());
    return new SpaceUsage(
        kind.name().toLowerCase(Locale.ROOT),
        bytes(used),
        bytes(spare * regions.words() + openWords()),
        bytes(Math.max(run * regions.words(), openWords())),
        bytes((regions.count(kind) + spare) * regions.words()),
        // As in HotSpot, the spaces share all regions, and only old reports them as its maximum.
        kind == Region.Kind.OLD ? bytes(regions.heapWords()) : SpaceUsage.UNDEFINED);
  }

  @Override
  public boolean contains(int address) {
    return regions.covers(address) && regions.at(address).kind == kind;
  }

  @Override
  public void forEachRange(RangeVisitor visitor) {
    regions.stream(kind)
        .filter(region -> region.top > region.start)
        .forEach(region -> visitor.visit(region.start, region.top));
  }

  private int openWords() {
    return open == null ? 0 : open.end - open.top;
  }

  private @Nullable Region findRoom(int words) {
    return regions.count(kind) < limit.getAsInt()
        ? regions.findFree(kind, regions.countToHold(words))
        : null;
  }
}
