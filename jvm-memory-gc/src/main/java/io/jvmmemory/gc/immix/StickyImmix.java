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
 * {@link Immix}, with the same options, made generational by leaving mark bits set between
 * collections (Demers and others, "Combining Generational and Conservative Garbage Collection",
 * 1990). A young collection promotes its survivors where they are.
 */
public final class StickyImmix extends OneSpaceFactory {
  private final Immix immix = new Immix();

  /** Creates the factory. */
  public StickyImmix() {}

  @Override
  public String name() {
    return "sticky-immix";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(
        Capability.MOVING, Capability.PINNING, Capability.COMPLETE, Capability.GENERATIONAL);
  }

  @Override
  public List<Option<?>> options() {
    return immix.options();
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Grid.validate(options, geometry, name());
  }

  @Override
  public Collector create(CollectorContext context) {
    return new ImmixCollector(context, /* generational= */ true);
  }
}
