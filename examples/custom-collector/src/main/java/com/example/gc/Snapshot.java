package com.example.gc;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Options;
import java.util.Set;

/** An incremental mark-sweep collector, with a space and a tracer of its own. */
public final class Snapshot implements CollectorFactory {
  @Override
  public String name() {
    return "snapshot";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.COMPLETE, Capability.INCREMENTAL);
  }

  @Override
  public HeapLayout defaultLayout() {
    return HeapLayout.singleSpace();
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Geometries.requireOneGeneration(geometry, Generation.Form.SINGLE, name());
  }

  @Override
  public Collector create(CollectorContext context) {
    return new SnapshotCollector(context);
  }
}
