package io.jvmmemory.lab.cli;

import io.jvmmemory.Configuration;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.options.JvmOptions;
import java.util.List;
import java.util.function.LongFunction;

/** Chooses the size of a heap when the flags leave it open. */
final class HeapSearch {

  private HeapSearch() {}

  static long maxHeapBytes(Configuration configuration) {
    return configuration.options().get(JvmOptions.MAX_HEAP_SIZE);
  }

  /** Returns what {@code replay} gives in the first of the heaps that the trace fits. */
  static <T> T firstFit(List<Long> heapBytes, LongFunction<T> replay) {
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
}
