package io.jvmmemory.conformance;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.collector.Space;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A collector that the kit knows nothing about: a built-in one, with a hook before each collection.
 */
class Stranger implements CollectorFactory {
  private final CollectorFactory working;
  private final Consumer<CollectorContext> beforeCollecting;

  Stranger(String like, Consumer<CollectorContext> beforeCollecting) {
    working = Installed.installed(like);
    this.beforeCollecting = beforeCollecting;
  }

  @Override
  public String name() {
    return "stranger";
  }

  @Override
  public Set<Capability> capabilities() {
    return working.capabilities();
  }

  @Override
  public HeapLayout defaultLayout() {
    return working.defaultLayout();
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    working.validate(options, geometry);
  }

  @Override
  public Collector create(CollectorContext context) {
    Collector collector = working.create(context);
    return new Collector() {
      @Override
      public List<? extends Space> spaces() {
        return collector.spaces();
      }

      @Override
      public boolean allocate(AllocationRequest request) {
        return collector.allocate(request);
      }

      @Override
      public void collect(Pause pause) {
        beforeCollecting.accept(context);
        Stranger.this.collect(collector, pause);
      }

      @Override
      public Inspection inspection() {
        return inspect(collector, context);
      }
    };
  }

  Inspection inspect(Collector collector, CollectorContext context) {
    return new Inspection() {};
  }

  void collect(Collector collector, Pause pause) {
    collector.collect(pause);
  }
}
