package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.gc.parts.Workers;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Copying young generations over an old one that is compacted or swept (Ungar, "Generation
 * Scavenging", 1984). On {@link HeapLayout#hotSpot} it decides as JDK 17's Serial collector does.
 */
public final class Generational implements CollectorFactory {
  /** How the old generation is collected. */
  static final Option<OldCollector> OLD_COLLECTOR =
      Option.choice("OldCollector", OldCollector.MARK_COMPACT);

  /** The old generation grows if less than this percentage is free after a full collection. */
  public static final Option<Integer> MIN_HEAP_FREE_RATIO =
      Option.number("MinHeapFreeRatio", 40, 0, 100);

  /** The old generation shrinks if more than this percentage is free after a full collection. */
  public static final Option<Integer> MAX_HEAP_FREE_RATIO =
      Option.number("MaxHeapFreeRatio", 70, 0, 100);

  /**
   * The percentage of the old generation that a compaction may leave as dead space at its bottom.
   */
  static final Option<Integer> MARK_SWEEP_DEAD_RATIO =
      Option.number("MarkSweepDeadRatio", 5, 0, 100);

  /**
   * The bytes of the old generation that are held back for the objects that a real JVM creates
   * before {@code main}, up to half its initial size. The default, which is JDK 17's, applies with
   * {@code -XX:+UseSerialGC}; other command lines hold back nothing unless they set this.
   */
  static final Option<Long> START_UP_RESERVE = Option.size("StartUpReserve", 448 * 1024);

  static final Option<Boolean> USE_SERIAL_GC = Option.toggle("UseSerialGC", false);

  /** Creates the factory. */
  public Generational() {}

  @Override
  public String name() {
    return "generational";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.MOVING, Capability.GENERATIONAL, Capability.COMPLETE);
  }

  @Override
  public HeapLayout defaultLayout() {
    return HeapLayout.hotSpot();
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        OLD_COLLECTOR,
        MIN_HEAP_FREE_RATIO,
        MAX_HEAP_FREE_RATIO,
        MARK_SWEEP_DEAD_RATIO,
        START_UP_RESERVE,
        USE_SERIAL_GC,
        JvmOptions.NEW_RATIO,
        JvmOptions.SURVIVOR_RATIO,
        JvmOptions.MAX_TENURING_THRESHOLD,
        JvmOptions.TARGET_SURVIVOR_RATIO,
        JvmOptions.PRETENURE_SIZE_THRESHOLD);
  }

  @Override
  public Optional<String> selectingFlag() {
    return Optional.of(USE_SERIAL_GC.name());
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    validate(name(), options, geometry);
  }

  static void validate(String name, Options options, HeapGeometry geometry) {
    int minFree = options.get(MIN_HEAP_FREE_RATIO);
    int maxFree = options.get(MAX_HEAP_FREE_RATIO);
    if (minFree > maxFree) {
      throw new ConfigurationException(
          "MinHeapFreeRatio ("
              + minFree
              + ") must be less than or equal to MaxHeapFreeRatio ("
              + maxFree
              + ")");
    }
    if (options.isSet(START_UP_RESERVE)
        && options.get(START_UP_RESERVE) > 0
        && options.get(OLD_COLLECTOR) == OldCollector.MARK_SWEEP) {
      throw new ConfigurationException("StartUpReserve needs OldCollector=mark-compact");
    }
    List<Generation.Form> forms = geometry.generations().stream().map(Generation::form).toList();
    if (forms.size() < 2) {
      throw Geometries.refusal(geometry, name, "at least two generations");
    }
    if (forms.get(forms.size() - 1) != Generation.Form.SINGLE) {
      throw Geometries.refusal(geometry, name, "an oldest generation of the form SINGLE");
    }
    if (forms.contains(Generation.Form.SEMISPACES)) {
      throw Geometries.refusal(
          geometry,
          name,
          "young generations with an eden to allocate and promote into, which SEMISPACES lacks");
    }
    if (forms.contains(Generation.Form.REGIONS)) {
      throw Geometries.refusal(geometry, name, "generations of fixed spaces, not of REGIONS");
    }
    if (isElastic(geometry) && forms.size() > 2) {
      throw Geometries.refusal(
          geometry,
          name,
          "an ELASTIC generation to borrow from the oldest, with none between them");
    }
  }

  @Override
  public Collector create(CollectorContext context) {
    return create(context, Workers.alone());
  }

  static Collector create(CollectorContext context, Workers workers) {
    boolean elastic = isElastic(context.geometry());
    Generations heap =
        new Generations(context, Generations.newOld(context, reserveBytes(context.options())));
    return new GenerationalCollector(
        context,
        heap,
        elastic ? new ElasticSizing(heap) : new FreeRatioSizing(context, heap),
        workers,
        null);
  }

  private static long reserveBytes(Options options) {
    boolean wanted = options.isSet(START_UP_RESERVE) || options.get(USE_SERIAL_GC);
    return wanted ? options.get(START_UP_RESERVE) : 0;
  }

  private static boolean isElastic(HeapGeometry geometry) {
    return geometry.generations().get(0).form() == Generation.Form.ELASTIC;
  }
}
