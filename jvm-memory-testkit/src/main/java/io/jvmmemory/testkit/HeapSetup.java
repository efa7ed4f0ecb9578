package io.jvmmemory.testkit;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.layout.HeapLayout;

/**
 * The runtime that a program runs on.
 *
 * @param collector the collector under test
 * @param layout its layout
 * @param flags everything else
 */
public record HeapSetup(CollectorFactory collector, HeapLayout layout, String flags) {
  Jvm.Builder builder() {
    return Jvm.builder().collector(collector).layout(layout).flags(flags);
  }

  @Override
  public String toString() {
    return collector.name() + " " + flags + " " + builder().configuration().geometry().spaces();
  }
}
