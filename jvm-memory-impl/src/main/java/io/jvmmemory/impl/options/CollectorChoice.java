package io.jvmmemory.impl.options;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks the collector from the builder's choice, the selecting switches, or the default. */
final class CollectorChoice {
  private static final String DEFAULT = "generational";

  private final List<CollectorFactory> known;

  CollectorChoice(List<CollectorFactory> known) {
    this.known = known;
  }

  CollectorFactory named(String name) {
    return only(collector -> collector.name().equals(name), "The name '" + name + "'")
        .orElseThrow(
            () -> new ConfigurationException("Unknown collector '" + name + "'. " + installed()));
  }

  /** Returns whether {@code name} selects a collector, installed or HotSpot's. */
  boolean isSwitch(String name) {
    return known.stream().anyMatch(selectedBy(name))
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
    return only(selectedBy(switches.iterator().next()), flags)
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

  private static Predicate<CollectorFactory> selectedBy(String name) {
    return collector -> collector.selectingFlag().equals(Optional.of(name));
  }

  private Optional<CollectorFactory> only(Predicate<CollectorFactory> matches, String selector) {
    List<CollectorFactory> found = known.stream().filter(matches).toList();
    if (found.size() > 1) {
      throw new ConfigurationException(
          selector
              + " selects several collectors: "
              + String.join(
                  ", ", found.stream().map(collector -> collector.getClass().getName()).toList()));
    }
    return found.stream().findFirst();
  }

  private String installed() {
    return known.isEmpty()
        ? "None is installed: add jvm-memory-gc to the class path"
        : "Known collectors: "
            + String.join(", ", known.stream().map(CollectorFactory::name).toList());
  }
}
