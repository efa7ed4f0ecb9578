package io.jvmmemory.impl.observe;

import io.jvmmemory.Configuration;
import io.jvmmemory.heap.HeapUsage;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.impl.inspect.RuntimeHeap;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Gives the spaces of any collector the roles that HotSpot's tools know. */
final class HeapShape {
  private final HeapGeometry geometry;
  private final Set<String> youngNames;
  private final List<String> reserveNames;
  private final boolean hotSpotLayout;
  private final boolean serial;

  HeapShape(Configuration configuration, List<SpaceUsage> spaces) {
    geometry = configuration.geometry();
    List<Generation> generations = geometry.generations();
    Generation oldest = generations.get(generations.size() - 1);
    youngNames =
        oldest.form() == Generation.Form.REGIONS
            ? Set.of("eden", "survivor")
            : generations.subList(0, generations.size() - 1).stream()
                .flatMap(generation -> generation.spaces().stream())
                .map(SpaceSize::name)
                .collect(Collectors.toSet());
    reserveNames = geometry.copyReserves().stream().map(SpaceSize::name).toList();
    hotSpotLayout =
        generations.stream()
                .map(Generation::form)
                .toList()
                .equals(List.of(Generation.Form.EDEN_AND_SURVIVORS, Generation.Form.SINGLE))
            && spaces.stream()
                .map(SpaceUsage::name)
                .toList()
                .equals(geometry.spaces().stream().map(SpaceSize::name).toList());
    serial = hotSpotLayout && configuration.collector().name().equals("generational");
  }

  /** Returns whether the spaces are an eden, two survivor spaces and an old one, in this order. */
  boolean hasHotSpotLayout() {
    return hotSpotLayout;
  }

  /** Returns whether the collector and the layout are those that model HotSpot's Serial. */
  boolean isSerial() {
    return serial;
  }

  boolean isYoung(String space) {
    return youngNames.contains(space);
  }

  Occupancy total(List<SpaceUsage> spaces) {
    HeapUsage total = RuntimeHeap.totalOf(spaces, geometry);
    return new Occupancy(total.usedBytes(), total.committedBytes());
  }

  Occupancy young(List<SpaceUsage> spaces) {
    return sum(spaces, this::isYoung);
  }

  Occupancy old(List<SpaceUsage> spaces) {
    return sum(spaces, name -> !isYoung(name));
  }

  private Occupancy sum(List<SpaceUsage> spaces, Predicate<String> chosen) {
    long used = 0;
    long committed = 0;
    for (SpaceUsage space : spaces) {
      if (chosen.test(space.name())) {
        used += space.usedBytes();
        committed += reserveNames.contains(space.name()) ? 0 : space.committedBytes();
      }
    }
    return new Occupancy(used, committed);
  }

  /** The spaces of HotSpot's layout by role. From-space is the survivor space that holds more. */
  record Roles(SpaceUsage eden, SpaceUsage from, SpaceUsage to, SpaceUsage tenured) {
    static Roles of(List<SpaceUsage> spaces) {
      int from = spaces.get(2).usedBytes() > spaces.get(1).usedBytes() ? 2 : 1;
      return new Roles(spaces.get(0), spaces.get(from), spaces.get(3 - from), spaces.get(3));
    }
  }
}
