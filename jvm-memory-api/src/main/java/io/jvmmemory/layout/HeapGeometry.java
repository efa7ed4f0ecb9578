package io.jvmmemory.layout;

import io.jvmmemory.error.ConfigurationException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The generations of a heap.
 *
 * @param generations at least one, youngest first
 */
public record HeapGeometry(List<Generation> generations) {
  /** Refuses an empty heap, spaces of the same name, and an elastic generation with no lender. */
  public HeapGeometry {
    generations = List.copyOf(generations);
    if (generations.isEmpty()) {
      throw new ConfigurationException("A heap needs at least one generation");
    }
    Set<String> names = new HashSet<>();
    for (int i = 0; i < generations.size(); i++) {
      Generation generation = generations.get(i);
      if (generation.form() == Generation.Form.ELASTIC && (i > 0 || generations.size() == 1)) {
        throw new ConfigurationException(
            "Elastic generation '" + generation.name() + "' must be the youngest of several");
      }
      for (SpaceSize space : generation.spaces()) {
        if (!names.add(space.name())) {
          throw new ConfigurationException("Two spaces are named '" + space.name() + "'");
        }
      }
    }
  }

  /** Returns the geometry of these generations, youngest first. */
  public static HeapGeometry of(Generation... generations) {
    return new HeapGeometry(List.of(generations));
  }

  /** Returns the spaces of all generations, youngest first. */
  public List<SpaceSize> spaces() {
    return generations.stream().flatMap(generation -> generation.spaces().stream()).toList();
  }

  /** Returns the bytes of address space that the heap needs. */
  public long reservedBytes() {
    return generations.stream().mapToLong(Generation::reservedBytes).sum();
  }

  /**
   * Returns what {@code Runtime.maxMemory()} reports: the largest heap, less the copy reserve of
   * each generation that has one.
   */
  public long usableBytes() {
    return reservedBytes() - copyReserves().stream().mapToLong(SpaceSize::maxBytes).sum();
  }

  /** Returns one of each pair of spaces that swap roles, of which one is always kept empty. */
  public List<SpaceSize> copyReserves() {
    return generations.stream()
        .map(Generation::spaces)
        .filter(spaces -> spaces.size() > 1)
        .map(spaces -> spaces.get(spaces.size() - 1))
        .toList();
  }
}
