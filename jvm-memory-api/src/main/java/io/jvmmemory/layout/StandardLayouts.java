package io.jvmmemory.layout;

import static io.jvmmemory.options.JvmOptions.MAX_HEAP_SIZE;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.Generation.Form;
import io.jvmmemory.options.Options;
import java.util.ArrayList;
import java.util.List;

/** The layouts that {@link HeapLayout} offers. */
final class StandardLayouts {
  private StandardLayouts() {}

  static HeapGeometry singleSpace(Options options) {
    return HeapGeometry.of(Generation.of(SpaceSize.fixed("heap", options.get(MAX_HEAP_SIZE))));
  }

  static HeapGeometry semispaces(Options options) {
    long half = options.get(MAX_HEAP_SIZE) / 2;
    List<SpaceSize> spaces =
        List.of(SpaceSize.fixed("semispace-0", half), SpaceSize.fixed("semispace-1", half));
    return HeapGeometry.of(new Generation("heap", Form.SEMISPACES, spaces));
  }

  static HeapGeometry regions(Options options) {
    SpaceSize space = SpaceSize.fixed("regions", options.get(MAX_HEAP_SIZE));
    return HeapGeometry.of(new Generation("heap", Form.REGIONS, List.of(space)));
  }

  static HeapGeometry appel(Options options) {
    long heap = options.get(MAX_HEAP_SIZE);
    return HeapGeometry.of(
        new Generation("young", Form.ELASTIC, List.of(SpaceSize.fixed("nursery", heap / 2))),
        Generation.of(new SpaceSize("old", heap / 2, heap)));
  }

  static HeapGeometry generations(Options options, int count) {
    SerialSizing sizing = new SerialSizing(options);
    List<Generation> generations = new ArrayList<>();
    generations.add(withSurvivors("young", "", sizing, sizing.initialYoung(), sizing.maxYoung()));

    int middleCount = count - 2;
    long middle =
        middleCount == 0 ? 0 : SerialSizing.alignDown(sizing.initialOld() / 2 / middleCount);
    if (middleCount > 0 && middle < SerialSizing.MIN_YOUNG) {
      throw new ConfigurationException(
          "An old generation of "
              + sizing.initialOld()
              + " bytes is too small to give up "
              + middleCount
              + " middle generations: raise -Xms and -Xmx");
    }
    for (int i = 1; i <= middleCount; i++) {
      generations.add(withSurvivors("middle-" + i, "middle-" + i + "-", sizing, middle, middle));
    }
    long taken = middle * middleCount;
    generations.add(
        Generation.of(new SpaceSize("old", sizing.initialOld() - taken, sizing.maxOld() - taken)));
    return new HeapGeometry(generations);
  }

  private static Generation withSurvivors(
      String name, String prefix, SerialSizing sizing, long initial, long max) {
    long maxSurvivor = sizing.survivor(max);
    long maxEden = max - 2 * maxSurvivor;
    // Rounding can give the smaller generation the larger eden. Its survivors then take the excess.
    long initialEden = Math.min(initial - 2 * sizing.survivor(initial), maxEden);
    long initialSurvivor = (initial - initialEden) / 2;
    return new Generation(
        name,
        Form.EDEN_AND_SURVIVORS,
        List.of(
            new SpaceSize(prefix + "eden", initialEden, maxEden),
            new SpaceSize(prefix + "survivor-0", initialSurvivor, maxSurvivor),
            new SpaceSize(prefix + "survivor-1", initialSurvivor, maxSurvivor)));
  }
}
