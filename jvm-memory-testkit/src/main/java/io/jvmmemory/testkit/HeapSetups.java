package io.jvmmemory.testkit;

import com.google.common.collect.ImmutableMap;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import io.jvmmemory.testkit.operations.Dice;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Finds the heaps that a collector accepts, by asking its factory, and draws among them with the
 * flags that change how it behaves.
 */
final class HeapSetups {
  private static final int MAX_MEGABYTES = 512;
  private static final ImmutableMap<String, HeapLayout> STANDARD =
      ImmutableMap.of(
          "singleSpace()",
          HeapLayout.singleSpace(),
          "semispaces()",
          HeapLayout.semispaces(),
          "hotSpot()",
          HeapLayout.hotSpot(),
          "appel()",
          HeapLayout.appel(),
          "regions()",
          HeapLayout.regions(),
          "generations(3)",
          HeapLayout.generations(3),
          "generations(4)",
          HeapLayout.generations(4));

  private final CollectorFactory collector;
  private final String flags;
  private final List<Family> families = new ArrayList<>();
  private final Map<String, String> refusals = new LinkedHashMap<>();

  HeapSetups(ConformanceSuite suite) {
    collector = suite.collector();
    flags = suite.flags();
    families.add(required("the default layout", collector.defaultLayout()));
    for (HeapLayout layout : suite.layouts()) {
      families.add(required("added layout " + families.size(), layout));
    }
    STANDARD.forEach((call, layout) -> offer("HeapLayout." + call, layout));
  }

  /** Returns a family for each layout that the collector accepts, its default first. */
  List<Family> families() {
    return families;
  }

  /** Returns why the collector refuses each of the other standard layouts. */
  Map<String, String> refusals() {
    return refusals;
  }

  Set<Capability> capabilities() {
    return families.get(0).plain.builder().configuration().capabilities();
  }

  /** Returns the default layout of a heap that is no smaller than this, whatever the flags say. */
  HeapSetup ofAtLeast(int megabytes) {
    HeapSetup smallest = families.get(0).plain;
    if (smallest.geometry().reservedBytes() >= (long) megabytes << 20) {
      return smallest;
    }
    return firstAccepted(heapSizes(megabytes).map(size -> setup(smallest.layout(), flags, size)))
        .orElse(smallest);
  }

  private Family required(String name, HeapLayout layout) {
    return family(name, layout)
        .orElseThrow(
            () ->
                new ConfigurationException(
                    "Cannot test '"
                        + collector.name()
                        + "' on "
                        + name
                        + ": "
                        + refusalOf(layout)));
  }

  private void offer(String name, HeapLayout layout) {
    Optional<Family> family = family(name, layout);
    if (family.isEmpty()) {
      refusals.put(name, refusalOf(layout));
    } else if (families.stream().noneMatch(known -> known.template.equals(family.get().template))) {
      families.add(family.get());
    }
  }

  private String refusalOf(HeapLayout layout) {
    return setup(layout, flags)
        .refusal()
        .orElse("it refuses every heap of up to " + MAX_MEGABYTES + " MB");
  }

  private Optional<Family> family(String name, HeapLayout layout) {
    return Stream.concat(Stream.of("-Xmx2m -Xmn192k"), heapSizes(2))
        .filter(size -> setup(layout, size, flags).refusal().isEmpty())
        .findFirst()
        .map(size -> new Family(name, layout, size));
  }

  private static Stream<String> heapSizes(int fromMegabytes) {
    return Stream.iterate(fromMegabytes, size -> size <= MAX_MEGABYTES, size -> 2 * size)
        .map(size -> "-Xmx" + size + "m");
  }

  private HeapSetup setup(HeapLayout layout, String... flagGroups) {
    return new HeapSetup(collector, layout, String.join(" ", flagGroups).strip());
  }

  private static Optional<HeapSetup> firstAccepted(Stream<HeapSetup> setups) {
    return setups.filter(setup -> setup.refusal().isEmpty()).findFirst();
  }

  private String tuning(Dice dice) {
    StringJoiner drawn = new StringJoiner(" ");
    if (dice.oneIn(3)) {
      drawn.add("-XX:-UseTLAB");
    }
    if (dice.oneIn(8)) {
      drawn.add("-XX:StressGCInterval=" + (3 + dice.below(20)));
    }
    ImmutableMap.of(
            JvmOptions.MAX_TENURING_THRESHOLD, List.of(0, 1, 1, 2, 3, 15, 16),
            JvmOptions.TARGET_SURVIVOR_RATIO, List.of(0, 50, 50, 100),
            JvmOptions.PRETENURE_SIZE_THRESHOLD, List.of(0, 0, 40, 200))
        .forEach(
            (option, values) -> {
              if (collector.options().contains(option)) {
                drawn.add("-XX:" + option.name() + "=" + dice.among(values));
              }
            });
    return drawn.toString();
  }

  /** A layout at the smallest size that flags can ask for, and the tiny heaps of its form. */
  final class Family {
    private final String name;
    private final String size;
    private final HeapSetup plain;
    private final HeapGeometry template;

    private Family(String name, HeapLayout layout, String size) {
      this.name = name;
      this.size = size;
      plain = setup(layout, size, flags);
      template = plain.geometry();
    }

    String name() {
      return name;
    }

    boolean isDefault() {
      return equals(families.get(0));
    }

    HeapSetup fullSize(Dice dice) {
      HeapSetup tuned = setup(plain.layout(), size, tuning(dice), flags);
      return tuned.refusal().isEmpty() ? tuned : plain;
    }

    /** Returns a heap of a few KB, or the least multiple of one that the collector accepts. */
    HeapSetup tiny(Dice dice) {
      HeapSetup tuned = fullSize(dice);
      Options options = tuned.builder().configuration().options();
      for (HeapGeometry geometry : TinyGeometries.like(template, dice)) {
        if (accepts(options, geometry)) {
          return tuned.with(geometry);
        }
      }
      return tuned;
    }

    private boolean accepts(Options options, HeapGeometry geometry) {
      try {
        collector.validate(options, geometry);
        return true;
      } catch (ConfigurationException refused) {
        return false;
      }
    }
  }
}
