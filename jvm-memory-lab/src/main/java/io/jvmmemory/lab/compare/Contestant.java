package io.jvmmemory.lab.compare;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.options.JvmOptions;
import java.util.function.Supplier;

/**
 * A collector that is ready to run a workload in a heap of any size.
 *
 * @param runtimes gives a new builder with the experiment's flags
 */
record Contestant(Workload workload, CollectorFactory collector, Supplier<Jvm.Builder> runtimes) {
  /** In place of a size, leaves the heap as the flags have it. */
  static final long AS_FLAGS_SAY = -1;

  private static final String THREADS = "ParallelGCThreads";

  /** Returns whether host threads race in a collection, so that its work differs between runs. */
  boolean races() {
    return collector.options().stream().anyMatch(option -> option.name().equals(THREADS));
  }

  /** Runs as the flags say. */
  Trial run(long heapBytes) {
    return Trial.run(workload, () -> runtime(heapBytes));
  }

  /** Runs with one collector thread, so that the outcome is the same every time. */
  Trial runRepeatably(long heapBytes) {
    return races()
        ? Trial.run(workload, () -> runtime(heapBytes).flags("-XX:" + THREADS + "=1"))
        : run(heapBytes);
  }

  private Jvm.Builder runtime(long heapBytes) {
    Jvm.Builder builder = runtimes.get().collector(collector);
    return heapBytes == AS_FLAGS_SAY
        ? builder
        : builder
            .option(JvmOptions.HEAP_ALIGNMENT, HeapSize.GRAIN)
            .option(JvmOptions.MAX_HEAP_SIZE, heapBytes);
  }
}
