package io.jvmmemory.impl.options;

import com.google.common.collect.FluentIterable;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies settings in order, so that the last value of each option wins. */
final class OptionBinder {
  /** The older flags for a share of the RAM, each with the percentage that replaced it. */
  private static final ImmutableMap<String, Option<Double>> RAM_FRACTIONS =
      ImmutableMap.of(
          "MaxRAMFraction", JvmOptions.MAX_RAM_PERCENTAGE,
          "MinRAMFraction", JvmOptions.MIN_RAM_PERCENTAGE,
          "InitialRAMFraction", JvmOptions.INITIAL_RAM_PERCENTAGE);

  /** What ends the process or runs a command, which a model must not do to its host. */
  private static final ImmutableSet<String> OUT_OF_MEMORY_ACTIONS =
      ImmutableSet.of("ExitOnOutOfMemoryError", "CrashOnOutOfMemoryError", "OnOutOfMemoryError");

  private final CollectorFactory chosen;
  private final List<CollectorFactory> known;
  private final Map<Option<?>, Setting.Value<?>> values = new LinkedHashMap<>();
  private final Map<Option<?>, Setting.Value<?>> fractions = new LinkedHashMap<>();
  private final Map<String, String> unmodelled = new LinkedHashMap<>();
  private final List<String> notices;

  OptionBinder(CollectorFactory chosen, List<CollectorFactory> known, List<String> notices) {
    this.chosen = chosen;
    this.known = known;
    this.notices = notices;
  }

  ImmutableMap<Option<?>, Object> bind(List<Setting> settings, CollectorChoice choice) {
    for (Setting setting : settings) {
      if (setting instanceof Setting.Value<?> value) {
        put(value);
      } else if (setting instanceof Setting.Named flag
          && (!choice.isSwitch(flag.name()) || isReadByChosen(flag.name()))) {
        bind(flag);
      } else if (setting instanceof Setting.Unrelated flag) {
        ignore(flag.source());
      } else if (setting instanceof Setting.Unmodelled flag) {
        unmodelled.put(flag.source(), flag.source());
      }
    }
    if (!unmodelled.isEmpty()) {
      throw new ConfigurationException(
          "Memory options that are not modelled must be removed: "
              + String.join(" ", unmodelled.values()));
    }
    // As in HotSpot, a percentage beats its fraction wherever each stands.
    fractions.forEach(
        (percentage, fraction) -> {
          if (values.putIfAbsent(percentage, fraction) != null) {
            notices.add(
                "Ignored " + fraction.source() + ": it is overridden by " + percentage + ".");
          }
        });
    return ImmutableMap.copyOf(Maps.transformValues(values, Setting.Value::value));
  }

  /** A collector that lists its selecting switch as an option learns whether it was given. */
  private boolean isReadByChosen(String name) {
    return chosen.options().stream().anyMatch(option -> option.name().equals(name));
  }

  /** Where collectors have options of the same name, the chosen one's comes first and is meant. */
  private FluentIterable<Option<?>> collectorOptions() {
    return FluentIterable.of(chosen).append(known).transformAndConcat(CollectorFactory::options);
  }

  private @Nullable Option<?> optionNamed(String name) {
    Option<?> option = RuntimeOptions.BY_NAME.get(name);
    return option != null
        ? option
        : collectorOptions().firstMatch(each -> each.name().equals(name)).orNull();
  }

  private void bind(Setting.Named flag) {
    Option<?> option = optionNamed(flag.name());
    Option<Double> percentage = RAM_FRACTIONS.get(flag.name());
    if (option != null) {
      put(parse(option, flag));
    } else if (percentage != null) {
      int parts = Option.number(flag.name(), 1, 1, Integer.MAX_VALUE).parse(flag.asValue());
      fractions.put(percentage, new Setting.Value<>(percentage, 100.0 / parts, flag.source()));
    } else if (HotSpotFlags.RESTATEMENTS.contains(flag.text())) {
      unmodelled.remove(flag.name());
    } else if (OUT_OF_MEMORY_ACTIONS.contains(flag.name())) {
      notices.add("Ignored " + flag.source() + ": running out of memory only throws.");
    } else if (HotSpotFlags.MEMORY.contains(flag.name())) {
      unmodelled.put(flag.name(), flag.source());
    } else if (HotSpotFlags.UNRELATED.contains(flag.name())) {
      ignore(flag.source());
    } else {
      throw unrecognized(flag);
    }
  }

  /** Returns what the user wrote for each given option that is not among {@code used}. */
  List<String> sourcesExcept(Set<Option<?>> used) {
    return values.values().stream()
        .filter(value -> !used.contains(value.option()))
        .map(Setting.Value::source)
        .distinct()
        .toList();
  }

  private <T> void put(Setting.Value<T> setting) {
    setting.option().check(setting.value());
    values.put(setting.option(), setting);
  }

  private static <T> Setting.Value<?> parse(Option<T> option, Setting.Named flag) {
    String text = option.type() == Boolean.class ? String.valueOf(flag.asSwitch()) : flag.asValue();
    if (option.equals(JvmOptions.THREAD_STACK_SIZE)) {
      long bytes = LongMath.saturatedMultiply(JvmOptions.THREAD_STACK_SIZE.parse(text), 1024);
      return new Setting.Value<>(JvmOptions.THREAD_STACK_SIZE, bytes, flag.source());
    }
    return new Setting.Value<>(option, option.parse(text), flag.source());
  }

  private void ignore(String source) {
    notices.add("Ignored " + source + ": it has no bearing on memory.");
  }

  private ConfigurationException unrecognized(Setting.Named flag) {
    List<String> names = new ArrayList<>(RuntimeOptions.BY_NAME.keySet());
    collectorOptions().forEach(option -> names.add(option.name()));
    Iterables.concat(List.of(chosen), known)
        .forEach(collector -> collector.selectingFlag().ifPresent(names::add));
    String hint =
        Spelling.closest(flag.name(), Iterables.concat(names, HotSpotFlags.names()))
            .map(
                name ->
                    ". Did you mean '"
                        + new Setting.Named(flag.sign(), name, flag.value()).source()
                        + "'?")
            .orElse("");
    return new ConfigurationException("Unrecognized VM option '" + flag.text() + "'" + hint);
  }
}
