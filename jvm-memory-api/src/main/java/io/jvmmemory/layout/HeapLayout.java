package io.jvmmemory.layout;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.Options;

/**
 * Turns options into generations and spaces. A layout is a pure function, so a lambda will do.
 *
 * <p>The heap sizes in the options are final: rounded, and with the initial at most the maximum.
 */
@FunctionalInterface
public interface HeapLayout {
  /**
   * Returns the generations and their sizes.
   *
   * @throws io.jvmmemory.error.ConfigurationException if the options contradict each other
   */
  HeapGeometry geometry(Options options);

  /** Returns one space, {@code heap}, of {@code -Xmx} bytes. */
  static HeapLayout singleSpace() {
    return StandardLayouts::singleSpace;
  }

  /** Returns {@code semispace-0} and {@code semispace-1}, each half of {@code -Xmx}. */
  static HeapLayout semispaces() {
    return StandardLayouts::semispaces;
  }

  /**
   * Returns one space, {@code regions}, of {@code -Xmx} bytes, to be cut into a {@link RegionGrid}.
   */
  static HeapLayout regions() {
    return StandardLayouts::regions;
  }

  /**
   * Returns {@code eden}, two survivor spaces and {@code old}, sized as JDK 17's Serial collector
   * does.
   */
  static HeapLayout hotSpot() {
    return generations(2);
  }

  /**
   * Returns a {@code nursery} that takes half of whatever {@code old} has free (Appel, "Simple
   * Generational Garbage Collection and Fast Allocation", 1989).
   */
  static HeapLayout appel() {
    return StandardLayouts::appel;
  }

  /**
   * Returns {@link #hotSpot}'s layout with {@code count - 2} generations between young and old.
   * They share equally up to half of old's initial size, and each has survivor spaces of its own.
   *
   * @throws io.jvmmemory.error.ConfigurationException if {@code count} is less than 2
   */
  static HeapLayout generations(int count) {
    if (count < 2) {
      throw new ConfigurationException(
          "A generational layout needs at least 2 generations, not " + count);
    }
    return options -> StandardLayouts.generations(options, count);
  }
}
