package io.jvmmemory.testkit.inspection;

import static io.jvmmemory.collector.Memory.bytes;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Holds a collector to its headroom and to the heap's limit. */
final class RoomRules {
  private RoomRules() {}

  static void checkAllocation(
      Inspection.Headroom headroom, AllocationRequest request, long wastedBytes) {
    long allowed = bytes(headroom.wasteOfAllocation());
    if (wastedBytes > allowed) {
      throw new Violation(
          Inspector.NO_LOST_SPACE,
          "allocating "
              + bytes(request.words())
              + " bytes wasted "
              + wastedBytes
              + ", and "
              + allowed
              + " are declared");
    }
  }

  static void checkRefusal(
      Inspection.Headroom headroom, AllocationRequest request, HeapSnapshot heap) {
    LongSummaryStatistics live =
        heap.objects().stream()
            .filter(ObjectSnapshot::isReachable)
            .mapToLong(ObjectSnapshot::sizeBytes)
            .summaryStatistics();
    long assured = headroom.assuredWords(live.getCount(), live.getSum() / Memory.WORD_BYTES);
    if (request.words() <= assured) {
      throw new Violation(
          Inspector.HEADROOM,
          "no room for "
              + bytes(request.words())
              + " bytes, though "
              + bytes(assured)
              + " are assured while "
              + live.getCount()
              + " objects of "
              + live.getSum()
              + " bytes are alive in "
              + heap.usage());
    }
  }

  static Optional<String> findWaste(Inspection.Headroom headroom, Transition collection) {
    if (collection.event().kind() != CollectionKind.FULL) {
      return Optional.empty();
    }
    HeapSnapshot heap = collection.after();
    long wasted = heap.usage().stream().mapToLong(SpaceUsage::wastedBytes).sum();
    long allowed = bytes(headroom.wasteAfterFullCollection(heap.objects().size()));
    return wasted > allowed
        ? Optional.of(
            wasted
                + " bytes are neither used nor free, and "
                + allowed
                + " are declared, in "
                + heap.usage())
        : Optional.empty();
  }

  /** Goes by the layout, since a space may be wrong about its own maximum. */
  static Optional<String> findExcess(HeapGeometry geometry, HeapSnapshot heap) {
    long total = 0;
    for (SpaceUsage space : heap.usage()) {
      long taken = Math.max(space.committedBytes(), space.usedBytes());
      total += taken;
      for (SpaceSize size : geometry.spaces()) {
        if (size.name().equals(space.name()) && taken > size.maxBytes()) {
          return Optional.of(space + " has outgrown " + size);
        }
      }
    }
    return total > geometry.reservedBytes()
        ? Optional.of(
            heap.usage() + " take more than the heap's " + geometry.reservedBytes() + " bytes")
        : Optional.empty();
  }
}
