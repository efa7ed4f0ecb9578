package io.jvmmemory.gc.concurrent;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.gc.generational.Generational;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A copying young generation over a free-list old one, which is marked and swept in bounded steps
 * while the program runs (Printezis and Detlefs, "A Generational Mostly-concurrent Garbage
 * Collector", 2000). If room runs out first, a full collection compacts the heap.
 */
public final class ConcurrentMarkSweep implements CollectorFactory {
  /** The percentage of the old generation's maximum size at which a cycle starts. */
  static final Option<Integer> INITIATING_OCCUPANCY_FRACTION =
      Option.number("CMSInitiatingOccupancyFraction", 70, 0, 100);

  /**
   * The largest young generation of the default layout, unless {@code NewSize}, {@code MaxNewSize}
   * or {@code NewRatio} is given. It bounds young collections, the initial mark and the remark.
   */
  static final Option<Long> YOUNG_GEN_PER_WORKER = Option.size("CMSYoungGenPerWorker", 4L << 20);

  /** The bytes of objects that a step marks, unless it has fallen behind the program. */
  static final Option<Long> STEP_SIZE = Option.size("CMSStepSize", 512L << 10);

  /** Young and full collections are this collector's, and follow its options. */
  private final Generational generational = new Generational();

  /** Creates the factory. */
  public ConcurrentMarkSweep() {}

  @Override
  public String name() {
    return "concurrent-mark-sweep";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(
        Capability.MOVING, Capability.GENERATIONAL, Capability.COMPLETE, Capability.INCREMENTAL);
  }

  @Override
  public HeapLayout defaultLayout() {
    return ConcurrentMarkSweep::withBoundedYoungGeneration;
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        INITIATING_OCCUPANCY_FRACTION,
        YOUNG_GEN_PER_WORKER,
        STEP_SIZE,
        Generational.MIN_HEAP_FREE_RATIO,
        Generational.MAX_HEAP_FREE_RATIO,
        JvmOptions.NEW_RATIO,
        JvmOptions.SURVIVOR_RATIO,
        JvmOptions.MAX_TENURING_THRESHOLD,
        JvmOptions.TARGET_SURVIVOR_RATIO,
        JvmOptions.PRETENURE_SIZE_THRESHOLD);
  }

  @Override
  public Optional<String> selectingFlag() {
    return Optional.of("UseConcMarkSweepGC");
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    List<Generation.Form> forms = geometry.generations().stream().map(Generation::form).toList();
    if (!forms.equals(List.of(Generation.Form.EDEN_AND_SURVIVORS, Generation.Form.SINGLE))
        && !forms.equals(List.of(Generation.Form.SINGLE, Generation.Form.SINGLE))) {
      throw Geometries.refusal(
          geometry,
          name(),
          "a young generation of the form EDEN_AND_SURVIVORS or SINGLE, and an old one of the form SINGLE");
    }
    generational.validate(options, geometry);
  }

  @Override
  public Collector create(CollectorContext context) {
    return new ConcurrentCollector(context);
  }

  private static HeapGeometry withBoundedYoungGeneration(Options options) {
    HeapGeometry usual = HeapLayout.hotSpot().geometry(options);
    boolean sizedByUser =
        Stream.of(JvmOptions.NEW_SIZE, JvmOptions.MAX_NEW_SIZE, JvmOptions.NEW_RATIO)
            .anyMatch(options::isSet);
    return sizedByUser
            || usual.generations().get(0).reservedBytes() <= options.get(YOUNG_GEN_PER_WORKER)
        ? usual
        : HeapLayout.hotSpot().geometry(new BoundedYoung(options));
  }

  /** The options, as if {@code MaxNewSize} had been given the bound. */
  private record BoundedYoung(Options given) implements Options {
    @Override
    public <T> T get(Option<T> option) {
      return option.equals(JvmOptions.MAX_NEW_SIZE)
          ? option.type().cast(given.get(YOUNG_GEN_PER_WORKER))
          : given.get(option);
    }

    @Override
    public boolean isSet(Option<?> option) {
      return option.equals(JvmOptions.MAX_NEW_SIZE) || given.isSet(option);
    }
  }
}
