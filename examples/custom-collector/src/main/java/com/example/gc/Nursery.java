package com.example.gc;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.Generation.Form;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A nursery in front of two semispaces. What survives it once is promoted. */
public final class Nursery implements CollectorFactory {
  private static final Option<Integer> NURSERY_PERCENT = Option.number("NurseryPercent", 10, 1, 30);

  @Override
  public String name() {
    return "nursery";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOVING, Capability.COMPLETE, Capability.GENERATIONAL);
  }

  @Override
  public List<Option<?>> options() {
    return List.of(NURSERY_PERCENT);
  }

  @Override
  public Optional<String> selectingFlag() {
    return Optional.of("UseNurseryGC");
  }

  @Override
  public HeapLayout defaultLayout() {
    return options -> {
      long heap = options.get(JvmOptions.MAX_HEAP_SIZE);
      long half = (heap * (100 - options.get(NURSERY_PERCENT)) / 200) & -SpaceSize.ALIGNMENT;
      return HeapGeometry.of(
          Generation.of(SpaceSize.fixed("nursery", heap - 2 * half)),
          new Generation(
              "old",
              Form.SEMISPACES,
              List.of(SpaceSize.fixed("old-0", half), SpaceSize.fixed("old-1", half))));
    };
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    List<Form> forms = geometry.generations().stream().map(Generation::form).toList();
    if (!forms.equals(List.of(Form.SINGLE, Form.SEMISPACES))) {
      throw Geometries.refusal(geometry, name(), "one young space and two old semispaces");
    }
  }

  @Override
  public Collector create(CollectorContext context) {
    return new NurseryCollector(context);
  }
}
