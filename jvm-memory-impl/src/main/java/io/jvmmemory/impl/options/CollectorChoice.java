package io.jvmmemory.impl.options;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the collector from the builder's choice, the selecting switches, or the default. */
final class CollectorChoice {
  private static final String DEFAULT = "generational";

  private final List<CollectorFactory> known;

  CollectorChoice(List<CollectorFactory> known) {
    this.known = known;
  }

  CollectorFactory named(String name) {
    return known.stream()
        .filter(collector -> collector.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> new ConfigurationException("Unknown collector '" + name + "'. " + installed()));
  }

  /** Returns whether {@code name} selects a collector, installed or HotSpot's. */
  boolean isSwitch(String name) {
    return selectedBy(name).isPresent()
        || (name.endsWith("GC") && HotSpotFlags.COLLECTORS.contains(name));
  }

  CollectorFactory choose(
      List<Setting> settings, @Nullable CollectorFactory override, List<String> notices) {
    Set<String> switches = switchedOn(settings);
    if (override != null) {
      override.selectingFlag().ifPresent(switches::remove);
      for (String name : switches) {
        notices.add(
            "Ignored -XX:+"
                + name
                + ": the collector '"
                + override.name()
                + "' was selected instead.");
      }
      return override;
    }
    if (switches.isEmpty()) {
      return named(DEFAULT);
    }
    String flags = "-XX:+" + String.join(" -XX:+", switches);
    if (switches.size() > 1) {
      throw new ConfigurationException("Multiple garbage collectors selected: " + flags);
    }
    return selectedBy(switches.iterator().next())
        .orElseThrow(
            () ->
                new ConfigurationException(
                    flags + " selects a collector that is not installed. " + installed()));
  }

  private Set<String> switchedOn(List<Setting> settings) {
    Set<String> switches = new LinkedHashSet<>();
    for (Setting setting : settings) {
      if (setting instanceof Setting.Named flag && isSwitch(flag.name())) {
        if (flag.asSwitch()) {
          switches.add(flag.name());
        } else {
          switches.remove(flag.name());
        }
      }
    }
    return switches;
  }

  private Optional<CollectorFactory> selectedBy(String name) {
    return known.stream()
        .filter(collector -> collector.selectingFlag().equals(Optional.of(name)))
        .findFirst();
  }

  private String installed() {
    return known.isEmpty()
        ? "None is installed: add jvm-memory-gc to the class path"
        : "Known collectors: "
            + String.join(", ", known.stream().map(CollectorFactory::name).toList());
  }
}
