package io.jvmmemory.lab.cli;

import io.jvmmemory.Configuration;
import io.jvmmemory.lab.compare.Experiment;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.options.JvmOptions;
import java.util.List;
import java.util.stream.LongStream;

/** Chooses the size of a heap when the flags leave it open. */
final class HeapSearch {
  /** The largest heap that a runtime can be built with. */
  static final long MAX_MEGABYTES = 8190;

  private HeapSearch() {}

  /** Returns whether the flags say how large the heap, or a part of it, is. */
  static boolean isSized(Configuration configuration) {
    return Experiment.sizesHeap(configuration);
  }

  static long maxHeapBytes(Configuration configuration) {
    return configuration.options().get(JvmOptions.MAX_HEAP_SIZE);
  }

  /** Returns what {@code replay} gives in the first of the heaps that the trace fits. */
  static <T> T firstFit(List<Long> heapBytes, java.util.function.LongFunction<T> replay) {
    int last = heapBytes.size() - 1;
    for (long bytes : heapBytes.subList(0, last)) {
      try {
        return replay.apply(bytes);
      } catch (TraceException e) {
        if (e.kind() != TraceException.Kind.OUT_OF_MEMORY) {
          throw e;
        }
      }
    }
    return replay.apply(heapBytes.get(last));
  }

  /** Converts megabytes to bytes. */
  static List<Long> megabytes(long... sizes) {
    return LongStream.of(sizes).mapToObj(size -> size << 20).toList();
  }
}
