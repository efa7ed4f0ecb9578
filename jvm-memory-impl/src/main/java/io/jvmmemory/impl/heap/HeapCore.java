package io.jvmmemory.impl.heap;

import io.jvmmemory.Configuration;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.roots.Roots;
import io.jvmmemory.impl.sync.Safepoints;

/** The parts of one runtime that threads and inspection are built on. */
public final class HeapCore {
  final Safepoints safepoints;
  final Memory.Owner memory;
  final ClassTable classes;
  final Roots roots;
  final Mutators mutators;
  final Barriers barriers;
  final Primitives primitives;
  final SideTables sideTables;
  final Collector collector;
  final Spaces spaces;
  final Pauses pauses;
  final Allocator allocator;

  public HeapCore(
      Configuration configuration,
      Safepoints safepoints,
      Memory.Owner memory,
      ClassTable classes,
      Roots roots) {
    this.safepoints = safepoints;
    this.memory = memory;
    this.classes = classes;
    this.roots = roots;
    mutators = new Mutators();
    roots.add(mutators);
    barriers = new Barriers(memory.memory(), safepoints.isShared());
    primitives = new Primitives(memory, safepoints.isShared());
    sideTables = new SideTables();
    collector =
        configuration
            .collector()
            .create(
                new RuntimeContext(configuration, memory.memory(), mutators, barriers, sideTables));
    spaces = new Spaces(collector.spaces(), mutators);
    pauses = new Pauses(safepoints, collector, spaces, mutators, roots, configuration.options());
    allocator =
        new Allocator(
            safepoints, memory.memory(), collector, pauses, barriers, configuration.options());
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

  public Spaces spaces() {
    return spaces;
  }

  public Pauses pauses() {
    return pauses;
  }

  /** Returns the totals. The world is stopped. */
  public HeapStatistics statistics() {
    long allocatedWords =
        allocator.grantedWords()
            - spaces.releasedWords()
            - mutators.unusedBufferWords(address -> true);
    return pauses.statistics(allocatedWords * Memory.WORD_BYTES, sideTables.bytes());
  }

  /** Ends every thread and gives the heap back to the host. */
  public void close() {
    safepoints.close(
        () -> {
          mutators.endAll();
          memory.release();
          collector.close();
        });
  }
}
