package io.jvmmemory.impl.heap;

import io.jvmmemory.Configuration;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.RuntimeMethodArea;
import io.jvmmemory.impl.roots.Roots;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.impl.tracing.Liveness;
import io.jvmmemory.impl.tracing.SoftReferencePolicy;
import io.jvmmemory.internal.MemoryOwner;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The parts of one runtime that threads and inspection are built on. */
public final class HeapCore {
  final Configuration configuration;
  final Safepoints safepoints;
  final MemoryOwner memory;
  final ClassTable classes;
  final RuntimeMethodArea methodArea;
  final Roots roots;
  final Liveness liveness;
  final Mutators mutators;
  final Barriers barriers;
  final Primitives primitives;
  final Volatiles volatiles;
  final SideTables sideTables;
  final Spaces spaces;
  final Pauses pauses;
  final Allocator allocator;

  public HeapCore(
      Configuration configuration,
      Safepoints safepoints,
      MemoryOwner memory,
      RuntimeMethodArea methodArea,
      SoftReferencePolicy softPolicy) {
    this.configuration = configuration;
    this.safepoints = safepoints;
    this.memory = memory;
    this.methodArea = methodArea;
    classes = methodArea.table();
    roots = new Roots();
    mutators = new Mutators(safepoints);
    roots.add(mutators);
    liveness =
        new Liveness(
            memory.memory(), roots, methodArea, mutators::forEachClassOfFrames, softPolicy);
    primitives = new Primitives(memory, safepoints.isShared());
    volatiles = new Volatiles(memory, primitives, safepoints.isShared());
    barriers = new Barriers(memory.memory(), mutators, volatiles, safepoints.isShared());
    sideTables = new SideTables();
    Collector collector =
        configuration
            .collector()
            .create(
                new RuntimeContext(configuration, memory.memory(), mutators, barriers, sideTables));
    try {
      spaces = new Spaces(collector.spaces(), mutators);
    } catch (Throwable e) {
      try (collector) {
        throw e;
      }
    }
    pauses =
        new Pauses(
            safepoints,
            collector,
            spaces,
            mutators,
            liveness,
            barriers,
            new ObjectTracker(safepoints, roots),
            configuration);
    allocator =
        new Allocator(
            safepoints, memory.memory(), spaces, pauses, barriers, configuration.options());
  }

  public Configuration configuration() {
    return configuration;
  }

  public Safepoints safepoints() {
    return safepoints;
  }

  public Memory memory() {
    return memory.memory();
  }

  public ClassTable classes() {
    return classes;
  }

  public RuntimeMethodArea methodArea() {
    return methodArea;
  }

  public Liveness liveness() {
    return liveness;
  }

  public Roots roots() {
    return roots;
  }

  public Mutators mutators() {
    return mutators;
  }

  public Barriers barriers() {
    return barriers;
  }

  public Primitives primitives() {
    return primitives;
  }

  public Volatiles volatiles() {
    return volatiles;
  }

  public Spaces spaces() {
    return spaces;
  }

  public Pauses pauses() {
    return pauses;
  }

  /**
   * Keeps objects within {@code bytes}, however large the spaces are, but for those that are
   * exempt.
   */
  public void limitOccupancy(long bytes, LongSupplier exemptBytes) {
    allocator.limit(new Ceiling(bytes, exemptBytes));
  }

  /** Has {@code observer} told before the heap or the metadata is reported to have run out. */
  public void onOutOfMemory(Consumer<JvmOutOfMemoryException> observer) {
    allocator.observer = observer;
  }

  /** Tells the observer of an error that is about to be thrown. This is a safepoint. */
  public JvmOutOfMemoryException reported(JvmOutOfMemoryException error) {
    return allocator.reported(error);
  }

  /** Returns the totals. The world is stopped. */
  public HeapStatistics statistics() {
    return pauses.statistics(sideTables.bytes());
  }

  /** Ends every thread and gives the heap back to the host, after a last look at it. */
  public void close(Runnable lastLook) {
    safepoints.close(
        () -> {
          try {
            lastLook.run();
          } finally {
            mutators.endAll();
            memory.release();
            pauses.close();
          }
        });
  }
}
