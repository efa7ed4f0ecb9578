package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.gc.parts.Geometries;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.RegionGrid;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A heap of equal regions, of which each pause evacuates the young ones and as many of the emptiest
 * old ones as its budget allows (Detlefs, Flood, Heller and Printezis, "Garbage-First Garbage
 * Collection", 2004).
 */
public final class GarbageFirst implements CollectorFactory {
  /**
   * The pause budget. It is turned into work at fixed rates, and no clock is read. The default is
   * lower than HotSpot's 200, in which a whole model heap could be collected.
   */
  static final Option<Integer> MAX_PAUSE_MILLIS =
      Option.number("MaxGCPauseMillis", 10, 1, Integer.MAX_VALUE);

  /** Marking starts when more than this percentage of the regions is old or humongous. */
  static final Option<Integer> INITIATING_OCCUPANCY_PERCENT =
      Option.number("InitiatingHeapOccupancyPercent", 45, 0, 100);

  /** An old region is evacuated only if less than this percentage of it is alive. */
  static final Option<Integer> MIXED_LIVE_THRESHOLD_PERCENT =
      Option.number("G1MixedGCLiveThresholdPercent", 85, 0, 100);

  /** The percentage of the heap that mixed collections leave as garbage in the fullest regions. */
  static final Option<Integer> HEAP_WASTE_PERCENT = Option.number("G1HeapWastePercent", 5, 0, 100);

  /** Every pause looks at each region. */
  private static final int MAX_REGIONS = 1 << 16;

  /** Creates the factory. */
  public GarbageFirst() {}

  @Override
  public String name() {
    return "garbage-first";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(
        Capability.MOVING, Capability.GENERATIONAL, Capability.COMPLETE, Capability.INCREMENTAL);
  }

  @Override
  public HeapLayout defaultLayout() {
    return HeapLayout.regions();
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        RegionGrid.REGION_SIZE,
        MAX_PAUSE_MILLIS,
        INITIATING_OCCUPANCY_PERCENT,
        MIXED_LIVE_THRESHOLD_PERCENT,
        HEAP_WASTE_PERCENT,
        JvmOptions.NEW_SIZE,
        JvmOptions.MAX_NEW_SIZE,
        JvmOptions.SURVIVOR_RATIO,
        JvmOptions.MAX_TENURING_THRESHOLD,
        JvmOptions.TARGET_SURVIVOR_RATIO);
  }

  @Override
  public Optional<String> selectingFlag() {
    return Optional.of("UseG1GC");
  }

  @Override
  public void validate(Options options, HeapGeometry geometry) {
    Geometries.requireOneGeneration(geometry, Generation.Form.REGIONS, name());
    long count = grid(options, geometry).count();
    if (count > MAX_REGIONS && options.get(RegionGrid.REGION_SIZE) != 0) {
      throw new ConfigurationException(
          "The heap would have "
              + count
              + " regions, and at most "
              + MAX_REGIONS
              + " are supported: raise G1HeapRegionSize");
    }
  }

  @Override
  public Collector create(CollectorContext context) {
    return new GarbageFirstCollector(context, grid(context.options(), context.geometry()));
  }

  private static RegionGrid grid(Options options, HeapGeometry geometry) {
    return RegionGrid.of(geometry.spaces().get(0), options);
  }
}
