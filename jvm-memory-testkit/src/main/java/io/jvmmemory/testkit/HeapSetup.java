package io.jvmmemory.testkit;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import java.util.Optional;

/**
 * The runtime that a program runs on.
 *
 * @param collector the collector under test
 * @param layout its layout
 * @param flags everything else
 */
public record HeapSetup(CollectorFactory collector, HeapLayout layout, String flags) {
  /**
   * Returns a builder of such a runtime. Flags such as {@code -Xlog:gc} print to {@code
   * System.out}.
   */
  public Jvm.Builder builder() {
    return Jvm.builder().collector(collector).layout(layout).flags(flags).output(System.out);
  }

  @Override
  public String toString() {
    return collector.name() + " " + flags + " " + geometry().spaces();
  }

  HeapGeometry geometry() {
    return builder().configuration().geometry();
  }

  HeapSetup with(HeapGeometry geometry) {
    return new HeapSetup(collector, options -> geometry, flags);
  }

  /** Returns why the runtime or the collector refuses this setup, if one does. */
  Optional<String> refusal() {
    try {
      builder().configuration();
      return Optional.empty();
    } catch (ConfigurationException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
