package io.jvmmemory.gc.garbagefirst;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.layout.RegionGrid;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The grid of regions, and which of them are free. */
final class Regions {
  private final Region[] all;
  private final int start;
  private final int shift;
  private final Map<Region.Kind, BitSet> byKind = new EnumMap<>(Region.Kind.class);
  private final BitSet free;

  Regions(Memory memory, RegionGrid grid) {
    start = memory.start();
    shift = Long.numberOfTrailingZeros(grid.regionBytes() / Memory.WORD_BYTES);
    all = new Region[(int) grid.count()];
    Arrays.setAll(all, i -> new Region(i, start + (i << shift), start + ((i + 1) << shift)));
    for (Region.Kind kind : Region.Kind.values()) {
      byKind.put(kind, new BitSet());
    }
    free = ofKind(Region.Kind.FREE);
    free.set(0, all.length);
  }

  /** Returns the size of each region. */
  int words() {
    return 1 << shift;
  }

  int heapWords() {
    return all.length << shift;
  }

  int count() {
    return all.length;
  }

  int count(Region.Kind kind) {
    return ofKind(kind).cardinality();
  }

  int freeCount() {
    return count(Region.Kind.FREE);
  }

  int youngCount() {
    return count(Region.Kind.EDEN) + count(Region.Kind.SURVIVOR);
  }

  int tenuredCount() {
    return count(Region.Kind.OLD) + count(Region.Kind.HUMONGOUS);
  }

  /** Returns all regions in address order. */
  List<Region> all() {
    return Arrays.asList(all);
  }

  /** Returns those that pass a test now, in address order. */
  List<Region> select(Predicate<Region> test) {
    return all().stream().filter(test).toList();
  }

  /** Returns those of one kind, in address order. */
  Stream<Region> stream(Region.Kind kind) {
    return ofKind(kind).stream().mapToObj(index -> all[index]);
  }

  boolean covers(int address) {
    return address >= start && address - start < heapWords();
  }

  Region at(int address) {
    return all[(address - start) >>> shift];
  }

  boolean isHumongous(int objectWords) {
    return objectWords > words() / 2;
  }

  int countToHold(int objectWords) {
    return ((objectWords - 1) >>> shift) + 1;
  }

  /**
   * Returns the first of {@code length} adjacent free regions, or null. Young regions come from the
   * top of the heap and the others from its bottom, which keeps long runs for humongous objects.
   */
  @Nullable Region findFree(Region.Kind kind, int length) {
    if (kind == Region.Kind.EDEN || kind == Region.Kind.SURVIVOR) {
      return free.isEmpty() ? null : all[free.length() - 1];
    }
    for (int first = free.nextSetBit(0); first >= 0; ) {
      int end = length == 1 ? first + 1 : free.nextClearBit(first);
      if (end - first >= length) {
        return all[first];
      }
      first = free.nextSetBit(end);
    }
    return null;
  }

  int longestFreeRun() {
    int longest = 0;
    for (int first = free.nextSetBit(0); first >= 0; ) {
      int end = free.nextClearBit(first);
      longest = Math.max(longest, end - first);
      first = free.nextSetBit(end);
    }
    return longest;
  }

  /** Changes the kind of a region, and of all others that its contents reach into. */
  void assign(Region first, Region.Kind kind) {
    int length = countToHold(Math.max(1, first.top - first.start));
    for (int i = first.index; i < first.index + length; i++) {
      ofKind(all[i].kind).clear(i);
      ofKind(kind).set(i);
      all[i].kind = kind;
    }
  }

  /** Frees a region with all that starts in it. It does not touch the heap. */
  void free(Region region) {
    assign(region, Region.Kind.FREE);
    region.top = region.start;
    region.gapWords = 0;
  }

  private BitSet ofKind(Region.Kind kind) {
    return requireNonNull(byKind.get(kind));
  }
}
