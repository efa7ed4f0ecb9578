package io.jvmmemory.impl.options;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collectors that can be configured but not run. The two nested ones are installed. */
public class SizingOnlyCollector implements CollectorFactory {
  static final Option<Integer> MIN_FREE = Option.number("MinHeapFreeRatio", 40, 0, 100);
  static final Option<Integer> MAX_FREE = Option.number("MaxHeapFreeRatio", 70, 0, 100);
  static final Option<Long> CHUNK_SIZE = Option.size("ChunkSize", 4096);

  private final String name;
  private final String flag;
  private final HeapLayout layout;
  private final List<Option<?>> options;

  SizingOnlyCollector(String name, String flag, HeapLayout layout, Option<?>... options) {
    this.name = name;
    this.flag = flag;
    this.layout = layout;
    this.options = List.of(options);
  }

  /** Takes the place of the default collector. */
  public static final class Generational extends SizingOnlyCollector {
    public Generational() {
      super(
          "generational",
          "UseSerialGC",
          HeapLayout.hotSpot(),
          JvmOptions.MAX_TENURING_THRESHOLD,
          MIN_FREE,
          MAX_FREE);
    }

    @Override
    public void validate(Options options, HeapGeometry geometry) {
      if (options.get(MIN_FREE) > options.get(MAX_FREE)) {
        throw new ConfigurationException("MinHeapFreeRatio is above MaxHeapFreeRatio");
      }
    }
  }

  /** Has one space, and an option of its own. */
  public static final class Flat extends SizingOnlyCollector {
    public Flat() {
      super("flat", "UseFlatGC", HeapLayout.singleSpace(), CHUNK_SIZE);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of();
  }

  @Override
  public HeapLayout defaultLayout() {
    return layout;
  }

  @Override
  public List<Option<?>> options() {
    return options;
  }

  @Override
  public Optional<String> selectingFlag() {
    return Optional.of(flag);
  }

  @Override
  public io.jvmmemory.collector.Collector create(CollectorContext context) {
    throw new ConfigurationException("'" + name + "' only sizes a heap");
  }
}
