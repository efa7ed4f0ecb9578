package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.gc.onespace.OneSpaceFactory;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Set;

/**
 * Allocates into free lines of blocks, marks in place, and evacuates fragmented blocks while it
 * marks (Blackburn and McKinley, "Immix: A Mark-Region Garbage Collector with Space Efficiency,
 * Fast Collection, and Mutator Performance", 2008).
 */
public final class Immix extends OneSpaceFactory {
  /** The size of a block, a power of two. Unless it is set, it is smaller in heaps under 2 MB. */
  static final Option<Long> BLOCK_SIZE = Option.size("ImmixBlockSize", 32 * 1024);

  /** The size of a line, a power of two. Unless it is set, it is at most an eighth of a block. */
  static final Option<Long> LINE_SIZE = Option.size("ImmixLineSize", 128);

  /** The percentage of the heap that is kept free to evacuate into. */
  static final Option<Double> HEADROOM = Option.decimal("ImmixHeadroom", 2.5, 0, 50);

  /**
   * A full collection defragments if more than this percentage of what the last collection found
   * dead or free lies in live lines, where it cannot be allocated.
   */
  static final Option<Integer> DEFRAG_THRESHOLD = Option.number("ImmixDefragThreshold", 25, 0, 100);

  /** Creates the factory. */
  public Immix() {}

  @Override
  public String name() {
    return "immix";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOVING, Capability.PINNING, Capability.COMPLETE);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(BLOCK_SIZE, LINE_SIZE, HEADROOM, DEFRAG_THRESHOLD);
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Grid.validate(options, geometry, name());
  }

  @Override
  public Collector create(CollectorContext context) {
    return new ImmixCollector(context, /* generational= */ false);
  }
}
