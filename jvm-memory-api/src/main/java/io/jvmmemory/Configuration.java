package io.jvmmemory;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.Set;

/**
 * What a builder's flags and options come to.
 *
 * @param collector the chosen collector
 * @param options every option's final value, with heap sizes derived and rounded as HotSpot does
 * @param geometry the generations and spaces
 * @param notices one sentence for each flag or option that was accepted but has no effect, or not
 *     the effect asked for
 */
public record Configuration(
    CollectorFactory collector, Options options, HeapGeometry geometry, List<String> notices) {
  /** Copies the notices. */
  public Configuration {
    notices = List.copyOf(notices);
  }

  /** Returns what the collector does with these options. */
  public Set<Capability> capabilities() {
    return collector.capabilities(options);
  }
}
