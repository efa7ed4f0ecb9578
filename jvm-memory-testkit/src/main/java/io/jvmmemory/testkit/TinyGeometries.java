package io.jvmmemory.testkit;

import com.google.common.collect.Iterables;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.Generation.Form;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.testkit.operations.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Draws heaps of a few KB, which fill, fit exactly and reuse addresses within a short program. */
final class TinyGeometries {
  private TinyGeometries() {}

  /**
   * Returns heaps with the generations and names of {@code template}, for the caller to take the
   * first that its collector accepts. Each is twice the one before, so that one of them has whole
   * blocks or regions of any usual size, and all are smaller than the template.
   */
  static Iterable<HeapGeometry> like(HeapGeometry template, Dice dice) {
    List<Generation> generations = template.generations();
    List<Generation> drawn = new ArrayList<>();
    List<Generation> withoutSurvivors = new ArrayList<>();
    // With under 10 KB free in old, HotSpot follows each young collection with a full one, which
    // would hide faults of the remembered set.
    int oldUnits = (dice.oneIn(3) ? 3 : 26) + dice.below(20);
    for (Generation young : generations.subList(0, generations.size() - 1)) {
      Generation tiny =
          resized(young, young.form() == Form.ELASTIC ? oldUnits : 1 + dice.below(6), dice);
      drawn.add(tiny);
      withoutSurvivors.add(
          young.form() == Form.EDEN_AND_SURVIVORS && dice.oneIn(3)
              ? Generation.of(tiny.spaces().get(0))
              : tiny);
    }
    Generation oldest = oldest(generations, oldUnits, dice);
    drawn.add(oldest);
    withoutSurvivors.add(oldest);
    return Iterables.concat(multiples(withoutSurvivors, template), multiples(drawn, template));
  }

  private static Generation oldest(List<Generation> generations, int units, Dice dice) {
    Generation oldest = generations.get(generations.size() - 1);
    if (generations.size() == 1) {
      // A region takes a unit at least, and a collector needs several of each kind.
      return resized(oldest, 3 + dice.below(oldest.form() == Form.REGIONS ? 46 : 14), dice);
    }
    if (oldest.form() != Form.SINGLE) {
      return resized(oldest, units, dice);
    }
    boolean lends = generations.get(0).form() == Form.ELASTIC;
    int initial = !lends && dice.oneIn(3) ? 1 + dice.below(units) : units;
    SpaceSize space =
        new SpaceSize(
            oldest.spaces().get(0).name(), bytes(initial), bytes(lends ? 2 * units : units));
    return new Generation(oldest.name(), Form.SINGLE, List.of(space));
  }

  private static Generation resized(Generation generation, int units, Dice dice) {
    int otherUnits = generation.form() == Form.EDEN_AND_SURVIVORS ? 1 + dice.below(2) : units;
    List<SpaceSize> spaces = new ArrayList<>();
    for (SpaceSize space : generation.spaces()) {
      spaces.add(SpaceSize.fixed(space.name(), bytes(spaces.isEmpty() ? units : otherUnits)));
    }
    return new Generation(generation.name(), generation.form(), spaces);
  }

  private static List<HeapGeometry> multiples(List<Generation> generations, HeapGeometry limit) {
    return Stream.iterate(
            new HeapGeometry(generations),
            heap -> heap.reservedBytes() < limit.reservedBytes(),
            TinyGeometries::doubled)
        .toList();
  }

  private static HeapGeometry doubled(HeapGeometry heap) {
    List<Generation> generations = new ArrayList<>();
    for (Generation generation : heap.generations()) {
      generations.add(
          new Generation(
              generation.name(),
              generation.form(),
              generation.spaces().stream()
                  .map(
                      space ->
                          new SpaceSize(
                              space.name(), 2 * space.initialBytes(), 2 * space.maxBytes()))
                  .toList()));
    }
    return new HeapGeometry(generations);
  }

  private static long bytes(int units) {
    return (long) units * SpaceSize.ALIGNMENT;
  }
}
