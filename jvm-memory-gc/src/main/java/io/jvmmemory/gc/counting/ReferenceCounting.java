package io.jvmmemory.gc.counting;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.gc.onespace.OneSpaceFactory;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Set;

/**
 * Counts the references from the heap to each object, and leaves the roots until a pause (Deutsch
 * and Bobrow, "An Efficient, Incremental, Automatic Garbage Collector", 1976). Full collections
 * find garbage cycles by trial deletion (Bacon and Rajan, "Concurrent Cycle Collection in Reference
 * Counted Systems", 2001). Objects never move.
 */
public final class ReferenceCounting extends OneSpaceFactory {
  /**
   * Whether full collections use trial deletion. Without it cycles leak, no reference object is
   * cleared and no class is unloaded.
   */
  static final Option<Boolean> COLLECT_CYCLES = Option.toggle("CollectCycles", true);

  /** The bytes allocated between two collections. Many roots lengthen the interval. */
  static final Option<Long> COUNTING_INTERVAL = Option.size("CountingInterval", 4L << 20);

  /** Creates the factory. */
  public ReferenceCounting() {}

  @Override
  public String name() {
    return "reference-counting";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.ORDER_PRESERVING, Capability.COMPLETE);
  }

  @Override
  public Set<Capability> capabilities(Options options) {
    return options.get(COLLECT_CYCLES) ? capabilities() : Set.of(Capability.ORDER_PRESERVING);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(COLLECT_CYCLES, COUNTING_INTERVAL);
  }

  @Override
  public Collector create(CollectorContext context) {
    return new CountingCollector(context);
  }
}
