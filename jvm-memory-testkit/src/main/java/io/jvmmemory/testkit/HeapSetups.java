package io.jvmmemory.testkit;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.Generation.Form;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.testkit.operations.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Draws layouts of a few KB, and the flags that change how a collector behaves. */
public final class HeapSetups {
  private HeapSetups() {}

  /** Returns setups with this layout of a 2 MB heap, the smallest that flags can ask for. */
  public static Function<Dice, HeapSetup> standard(
      CollectorFactory collector, HeapLayout layout, String flags) {
    return dice ->
        new HeapSetup(collector, layout, tuning(collector, dice) + " -Xmx2m -Xmn192k " + flags);
  }

  /**
   * Returns setups whose spaces are tiny, in forms like those of the collector's default layout.
   */
  public static Function<Dice, HeapSetup> tiny(CollectorFactory collector, String flags) {
    Form form =
        Jvm.builder().collector(collector).configuration().geometry().generations().get(0).form();
    return dice -> {
      HeapGeometry geometry =
          isGenerational(collector)
              ? generations(dice)
              : HeapGeometry.of(generation("heap", form, 3 + dice.below(14), dice));
      return new HeapSetup(collector, options -> geometry, tuning(collector, dice) + " " + flags);
    };
  }

  private static HeapGeometry generations(Dice dice) {
    // With under 10 KB free in old, HotSpot follows each young collection with a full one, which
    // would hide faults of the remembered set.
    int oldUnits = (dice.oneIn(3) ? 3 : 26) + dice.below(20);
    if (dice.oneIn(4)) {
      long half = bytes(oldUnits);
      return HeapGeometry.of(
          new Generation("young", Form.ELASTIC, List.of(SpaceSize.fixed("nursery", half))),
          Generation.of(new SpaceSize("old", half, 2 * half)));
    }
    List<Generation> generations = new ArrayList<>();
    int youngCount = dice.oneIn(2) ? 1 : 2 + dice.below(2);
    for (int i = 0; i < youngCount; i++) {
      Form form = dice.oneIn(3) ? Form.SINGLE : Form.EDEN_AND_SURVIVORS;
      generations.add(generation("young" + i, form, 1 + dice.below(6), dice));
    }
    long oldMax = bytes(oldUnits);
    generations.add(
        Generation.of(
            new SpaceSize(
                "old", dice.oneIn(3) ? bytes(1 + dice.below(oldUnits)) : oldMax, oldMax)));
    return new HeapGeometry(generations);
  }

  private static Generation generation(String name, Form form, int units, Dice dice) {
    SpaceSize main = SpaceSize.fixed(name, bytes(units));
    long survivor = bytes(1 + dice.below(2));
    return new Generation(
        name,
        form,
        switch (form) {
          case SINGLE, ELASTIC -> List.of(main);
          case SEMISPACES -> List.of(main, SpaceSize.fixed(name + "-reserve", bytes(units)));
          case EDEN_AND_SURVIVORS ->
              List.of(
                  main,
                  SpaceSize.fixed(name + "-0", survivor),
                  SpaceSize.fixed(name + "-1", survivor));
        });
  }

  private static String tuning(CollectorFactory collector, Dice dice) {
    StringJoiner flags = new StringJoiner(" ");
    flags.add(dice.oneIn(3) ? "-XX:-UseTLAB" : "-XX:+UseTLAB");
    if (dice.oneIn(8)) {
      flags.add("-XX:StressGCInterval=" + (3 + dice.below(20)));
    }
    if (isGenerational(collector)) {
      flags.add("-XX:MaxTenuringThreshold=" + dice.among(List.of(0, 1, 1, 2, 3, 15, 16)));
      flags.add("-XX:TargetSurvivorRatio=" + dice.among(List.of(0, 50, 50, 100)));
      flags.add("-XX:PretenureSizeThreshold=" + dice.among(List.of(0, 0, 40, 200)));
    }
    return flags.toString();
  }

  private static boolean isGenerational(CollectorFactory collector) {
    return collector.capabilities().contains(Capability.GENERATIONAL);
  }

  private static long bytes(int units) {
    return (long) units * SpaceSize.ALIGNMENT;
  }
}
