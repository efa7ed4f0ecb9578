package io.jvmmemory.impl.options;

import com.google.common.base.Suppliers;
import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.impl.log.LogTarget;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a builder was given. Nothing is judged until {@link #resolve}. */
public final class Settings {
  private final List<Supplier<List<Setting>>> inputs = new ArrayList<>();
  private final Set<CollectorFactory> installed = new LinkedHashSet<>(Jvm.collectors());
  private @Nullable String collectorName;
  private @Nullable CollectorFactory collector;
  private @Nullable HeapLayout layout;
  private boolean hasOutput;
  private boolean hasErrorOutput;

  /** Starts with no flags, the default collector and its layout. */
  public Settings() {}

  /** Adds flags as they would be typed in a shell or assigned to {@code JAVA_OPTS}. */
  public void addFlags(String line) {
    Objects.requireNonNull(line, "line");
    inputs.add(Suppliers.memoize(() -> FlagParser.parse(FlagLine.split(line))));
  }

  /** Adds flags that are already split into words. */
  public void addFlags(List<String> flags) {
    List<String> words = List.copyOf(flags);
    inputs.add(Suppliers.memoize(() -> FlagParser.parse(words)));
  }

  /** Gives an option a value, which a later flag or call may replace. */
  public <T> void set(Option<T> option, T value) {
    Objects.requireNonNull(value, "value");
    Setting setting = new Setting.Value<>(option, value, option.name() + "=" + value);
    inputs.add(() -> List.of(setting));
  }

  /** Selects an installed collector, whatever the flags say. */
  public void selectCollector(String name) {
    collectorName = Objects.requireNonNull(name, "name");
    collector = null;
  }

  /** Selects a collector, installed or not, whatever the flags say. */
  public void selectCollector(CollectorFactory collector) {
    this.collector = Objects.requireNonNull(collector, "collector");
    collectorName = null;
  }

  /** Adds a collector to those that a name or a flag can select. */
  public void install(CollectorFactory collector) {
    installed.add(Objects.requireNonNull(collector, "collector"));
  }

  /** Replaces the collector's default layout. */
  public void selectLayout(HeapLayout layout) {
    this.layout = Objects.requireNonNull(layout, "layout");
  }

  /** Notes that the text which flags ask for has somewhere to go. */
  public void allowOutput() {
    hasOutput = true;
  }

  /** Notes that a log on {@code stderr} has a place of its own. */
  public void allowErrorOutput() {
    hasErrorOutput = true;
  }

  /**
   * Returns what the settings so far come to.
   *
   * @throws io.jvmmemory.error.ConfigurationException if one is wrong, or they contradict each
   *     other
   */
  public Configuration resolve() {
    List<Setting> settings = parse();
    List<String> notices = new ArrayList<>();

    List<CollectorFactory> known = new ArrayList<>(installed);
    if (collector != null) {
      known.add(collector);
    }
    CollectorChoice choice = new CollectorChoice(known);
    CollectorFactory chosen =
        choice.choose(
            settings, collectorName == null ? collector : choice.named(collectorName), notices);

    OptionBinder binder = new OptionBinder(chosen, known, notices);
    Options options = Ergonomics.apply(binder.bind(settings, choice), notices);

    Set<Option<?>> used = new HashSet<>(RuntimeOptions.ALWAYS_USED);
    used.addAll(chosen.options());
    HeapGeometry geometry =
        (layout == null ? chosen.defaultLayout() : layout)
            .geometry(new TrackedOptions(options, used));
    chosen.validate(options, geometry);
    if (used.contains(JvmOptions.NEW_SIZE)) {
      Ergonomics.explainYoungLimits(options, notices);
    }
    for (String source : binder.sourcesExcept(used)) {
      notices.add(
          "Ignored "
              + source
              + ": the collector '"
              + chosen.name()
              + "' has no use for it"
              + (layout == null ? "." : " on this layout."));
    }
    if (!hasOutput && options.get(JvmOptions.PRINT_STRING_TABLE_STATISTICS)) {
      notices.add(
          "Ignored -XX:+PrintStringTableStatistics: it has nowhere to write. Call Jvm.Builder.output.");
    }
    if (!LogFlags.targets(settings, options, notices).stream().allMatch(this::canWrite)) {
      notices.add(
          "Ignored the log on stdout or stderr: it has nowhere to write. Call Jvm.Builder.output.");
    }
    return new Configuration(chosen, options, geometry, notices);
  }

  /** Returns the logs to write, given the options that these settings resolve to. */
  public List<LogTarget> logs(Options options) {
    return LogFlags.targets(parse(), options, new ArrayList<>()).stream()
        .filter(this::canWrite)
        .toList();
  }

  private boolean canWrite(LogTarget log) {
    return hasOutput
        || log.destination() instanceof LogTarget.File
        || (hasErrorOutput && log.destination() == LogTarget.Stream.STDERR);
  }

  private List<Setting> parse() {
    List<Setting> settings = new ArrayList<>();
    inputs.forEach(input -> settings.addAll(input.get()));
    return settings;
  }

  /** Notes which options a layout reads, since layouts do not declare them. */
  private record TrackedOptions(Options options, Set<Option<?>> read) implements Options {
    @Override
    public <T> T get(Option<T> option) {
      read.add(option);
      return options.get(option);
    }

    @Override
    public boolean isSet(Option<?> option) {
      read.add(option);
      return options.isSet(option);
    }
  }
}
