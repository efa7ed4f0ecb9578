package io.jvmmemory.benchmarks.harness;

import com.example.gc.Semispace;
import io.jvmmemory.Jvm;
import io.jvmmemory.layout.HeapLayout;

/** Each collector on each layout that the benchmarks cover. */
public enum CollectorChoice {
  GENERATIONAL,
  APPEL,
  THREE_GENERATIONS,
  OLD_MARK_SWEEP,
  PARALLEL,
  PARALLEL_ONE_THREAD,
  MARK_SWEEP,
  REFERENCE_COUNTING,
  CONCURRENT_MARK_SWEEP,
  IMMIX,
  STICKY_IMMIX,
  COPYING,
  GARBAGE_FIRST,
  MARK_COMPACT,
  /** The semispace collector of {@code examples/custom-collector}. */
  EXAMPLE;

  /** Creates a runtime. Its heap is one array, which the host touches as it zeroes it. */
  public Jvm create(HeapSize size) {
    Jvm.Builder builder = Jvm.builder().flags(size.modelFlags()).collector("generational");
    Jvm.Builder chosen =
        switch (this) {
          case GENERATIONAL -> builder.layout(HeapLayout.hotSpot());
          case APPEL -> builder.layout(HeapLayout.appel());
          case THREE_GENERATIONS -> builder.layout(HeapLayout.generations(3));
          case OLD_MARK_SWEEP -> builder.flags("-XX:OldCollector=mark-sweep");
          case PARALLEL -> builder.collector("parallel").flags("-XX:ParallelGCThreads=2");
          case PARALLEL_ONE_THREAD ->
              builder.collector("parallel").flags("-XX:ParallelGCThreads=1");
          case REFERENCE_COUNTING -> builder.collector("reference-counting");
          case CONCURRENT_MARK_SWEEP -> builder.collector("concurrent-mark-sweep");
          case MARK_SWEEP -> builder.collector("mark-sweep");
          case IMMIX -> builder.collector("immix");
          case STICKY_IMMIX -> builder.collector("sticky-immix");
          case COPYING -> builder.collector("copying");
          case GARBAGE_FIRST -> builder.collector("garbage-first");
          case MARK_COMPACT -> builder.collector("mark-compact");
          case EXAMPLE -> builder.collector(new Semispace());
        };
    return chosen.build();
  }
}
