package io.jvmmemory.gc.parts;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import java.util.List;
import java.util.stream.Collectors;

/** Checks that a layout is one that a collector can serve. */
public final class Geometries {
  private Geometries() {}

  /**
   * Checks that a heap is one generation of the given form.
   *
   * @param collector the collector's name, for the message
   * @throws ConfigurationException if it is any other heap
   */
  public static void requireOneGeneration(
      HeapGeometry geometry, Generation.Form form, String collector) {
    List<Generation> generations = geometry.generations();
    if (generations.size() != 1 || generations.get(0).form() != form) {
      throw refusal(geometry, collector, "one generation of the form " + form);
    }
  }

  /** Returns the error that says what {@code collector} needs, and what it was given instead. */
  public static ConfigurationException refusal(
      HeapGeometry geometry, String collector, String needs) {
    String given =
        geometry.generations().stream()
            .map(generation -> "'" + generation.name() + "' (" + generation.form() + ")")
            .collect(Collectors.joining(", "));
    return new ConfigurationException(
        "Collector '" + collector + "' needs " + needs + ", but the layout has " + given);
  }
}
