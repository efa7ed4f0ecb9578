package io.jvmmemory.collector;

import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Describes a kind of collector and creates one for each runtime. Pass it to the builder, or
 * install it as a {@link java.util.ServiceLoader} service to select it by name.
 */
public interface CollectorFactory {
  /** Returns the name, in lower case with hyphens, such as {@code mark-sweep}. */
  String name();

  /** Returns what the collector does. */
  Set<Capability> capabilities();

  /** Returns what the collector does with these options, if that can differ from its defaults. */
  default Set<Capability> capabilities(Options options) {
    return capabilities();
  }

  /** Returns the layout to use unless the embedder gives another. */
  HeapLayout defaultLayout();

  /**
   * Returns the options that this collector reads. Those of its own then work as {@code -XX:} flags
   * too. A given option that neither the runtime, the layout nor the collector uses is reported as
   * having no effect.
   */
  default List<Option<?>> options() {
    return List.of();
  }

  /** Returns the switch that selects this collector, such as {@code UseSerialGC}, if it has one. */
  default Optional<String> selectingFlag() {
    return Optional.empty();
  }

  /**
   * Checks a configuration before any heap is reserved. By default, all are accepted.
   *
   * @throws io.jvmmemory.error.ConfigurationException if the options contradict each other or the
   *     collector cannot serve the geometry, saying why
   */
  default void validate(Options options, HeapGeometry geometry) {}

  /** Creates the collector of one runtime, whose configuration has passed {@link #validate}. */
  Collector create(CollectorContext context);
}
