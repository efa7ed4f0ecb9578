package io.jvmmemory.impl.inspect;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.diagnostics.ClassHistogram;
import io.jvmmemory.diagnostics.ClassHistogram.Entry;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.SpaceUsage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** Counts objects by class. */
public final class ClassCensus {
  private ClassCensus() {}

  /** The world is stopped. */
  public static ClassHistogram of(Heap heap) {
    Map<JvmClass, LongSummaryStatistics> sizes = new LinkedHashMap<>();
    for (SpaceUsage space : heap.usage()) {
      heap.forEachObject(
          space.name(),
          object ->
              sizes
                  .computeIfAbsent(object.type(), type -> new LongSummaryStatistics())
                  .accept(object.sizeBytes()));
    }
    return new ClassHistogram(
        sizes.entrySet().stream()
            .map(
                each ->
                    new Entry(each.getKey(), each.getValue().getCount(), each.getValue().getSum()))
            .sorted(
                Comparator.comparingLong(Entry::bytes)
                    .reversed()
                    .thenComparing(entry -> entry.type().name()))
            .toList());
  }
}
