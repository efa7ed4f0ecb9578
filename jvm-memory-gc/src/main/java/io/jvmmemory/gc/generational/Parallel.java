package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.Workers;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The {@link Generational} collector, with its young and full collections shared among host threads
 * (Flood and others, "Parallel Garbage Collection for Shared Memory Multiprocessors", 2001; Kermany
 * and Petrank, "The Compressor", 2006). Where a young collection puts an object depends on timing.
 */
public final class Parallel implements CollectorFactory {
  /**
   * The threads that collect, counting the one that pauses. The host plays no part in the default.
   */
  static final Option<Integer> PARALLEL_GC_THREADS = Option.number("ParallelGCThreads", 2, 1, 256);

  /** The bytes of live objects that a phase handles in one thread before it wakes the others. */
  static final Option<Long> PARALLEL_GC_THRESHOLD = Option.size("ParallelGCThreshold", 256 * 1024);

  private static final Option<Boolean> USE_PARALLEL_GC = Option.toggle("UseParallelGC", false);

  private final Generational serial = new Generational();

  /** Creates the factory. */
  public Parallel() {}

  @Override
  public String name() {
    return "parallel";
  }

  @Override
  public Set<Capability> capabilities() {
    return serial.capabilities();
  }

  @Override
  public HeapLayout defaultLayout() {
    return serial.defaultLayout();
  }

  @Override
  public List<Option<?>> options() {
    List<Option<?>> options = new ArrayList<>(serial.options());
    options.remove(Generational.USE_SERIAL_GC);
    options.addAll(List.of(USE_PARALLEL_GC, PARALLEL_GC_THREADS, PARALLEL_GC_THRESHOLD));
    return List.copyOf(options);
  }

  @Override
  public Optional<String> selectingFlag() {
    return Optional.of(USE_PARALLEL_GC.name());
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Generational.validate(name(), options, geometry);
  }

  @Override
  public Collector create(CollectorContext context) {
    Options options = context.options();
    long threshold = Math.min(options.get(PARALLEL_GC_THRESHOLD), Memory.MAX_BYTES);
    return Generational.create(
        context,
        new Workers(options.get(PARALLEL_GC_THREADS), (int) (threshold / Memory.WORD_BYTES)));
  }
}
