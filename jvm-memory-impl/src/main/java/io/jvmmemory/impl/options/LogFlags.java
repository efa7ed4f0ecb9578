package io.jvmmemory.impl.options;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.impl.log.Decorator;
import io.jvmmemory.impl.log.Level;
import io.jvmmemory.impl.log.LogTarget;
import io.jvmmemory.impl.log.LogTarget.Destination;
import io.jvmmemory.impl.log.Topic;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code -Xlog:SELECTIONS:OUTPUT:DECORATORS:OPTIONS}, and the older flags that it replaced.
 */
final class LogFlags {
  private static final int FIELDS = 4;
  private static final String STDOUT = "stdout";
  private static final String FILE = "file=";
  private static final Option<Integer> FILE_COUNT = Option.number("filecount", 5, 0, 1000);
  private static final Option<Long> FILE_SIZE = Option.size("filesize", 20L << 20);
  private static final Set<Decorator> DEFAULT_DECORATORS =
      Sets.immutableEnumSet(Decorator.UPTIME, Decorator.LEVEL, Decorator.TAGS);
  private static final Pattern DRIVE = Pattern.compile("(file=)?[A-Za-z]");

  private final Map<String, LogTarget> targets = new LinkedHashMap<>();
  private final List<String> notices;
  private @Nullable String legacyFile;

  private LogFlags(List<String> notices) {
    this.notices = notices;
  }

  /** Returns the outputs that will get any line. */
  static List<LogTarget> targets(List<Setting> settings, Options options, List<String> notices) {
    LogFlags flags = new LogFlags(notices);
    for (Setting setting : settings) {
      if (setting instanceof Setting.Logging flag) {
        try {
          flags.read(flag.source());
        } catch (ConfigurationException e) {
          throw new ConfigurationException(
              "Invalid -Xlog option '" + flag.source() + "'. " + e.getMessage());
        }
      }
    }
    flags.readLegacy(options);
    return flags.targets.values().stream()
        .filter(
            target ->
                target.levels().values().stream()
                    .anyMatch(level -> level.compareTo(Level.INFO) <= 0))
        .toList();
  }

  private void read(String flag) {
    if (flag.startsWith("-verbose")) {
      selectOnStdout("gc");
    } else if (flag.startsWith("-Xloggc:")) {
      legacyFile = flag.substring("-Xloggc:".length());
    } else if (flag.equals("-Xlog:disable")) {
      targets.clear();
      legacyFile = null;
    } else if (flag.matches("-Xlog:async(:drop|:stall)?")) {
      notices.add("Ignored " + flag + ": lines are written as each pause ends.");
    } else if (flag.equals("-Xlog:help")) {
      throw new ConfigurationException("For the syntax, run: java -Xlog:help");
    } else {
      List<String> fields = fields(flag.replaceFirst("-Xlog:?", ""));
      if (fields.stream().skip(FIELDS).anyMatch(field -> !field.isEmpty())) {
        notices.add("Ignored what follows the output's options in " + flag + ".");
      }
      configure(fields.get(0), fields.get(1), decorators(fields.get(2)), fields.get(3));
    }
  }

  /** These take effect after all others, wherever they stand. */
  private void readLegacy(Options options) {
    boolean details = options.get(JvmOptions.PRINT_GC_DETAILS);
    String selection = details ? "gc*" : "gc";
    if (legacyFile != null) {
      configure(selection, legacyFile.isEmpty() ? STDOUT : legacyFile, DEFAULT_DECORATORS, "");
    } else if (details || options.get(JvmOptions.PRINT_GC)) {
      selectOnStdout(selection);
    }
  }

  private void selectOnStdout(String selection) {
    LogTarget stdout = targets.get(STDOUT);
    configure(selection, STDOUT, stdout == null ? DEFAULT_DECORATORS : stdout.decorators(), "");
  }

  /** Selections add to those that an output has, but decorators replace its own. */
  private void configure(
      String selections, String output, Set<Decorator> decorators, String options) {
    String name = canonical(output);
    LogTarget earlier = targets.get(name);
    if (!options.isEmpty() && (earlier != null || !name.startsWith(FILE))) {
      notices.add("Ignored " + options + ": a log file takes options where it is first named.");
    }
    Map<Topic, Level> levels = new EnumMap<>(Topic.class);
    if (earlier != null) {
      levels.putAll(earlier.levels());
    }
    for (String text : Splitter.on(',').split(selections.isEmpty() ? "all" : selections)) {
      LogSelection selection = LogSelection.parse(text);
      selection.topics().forEach(topic -> levels.put(topic, selection.level()));
      if (selection.topics().isEmpty() && selection.level() != Level.OFF) {
        notices.add("Ignored " + text + " in -Xlog: the model logs nothing with these tags.");
      }
    }
    Destination destination = earlier == null ? destination(name, options) : earlier.destination();
    targets.put(name, new LogTarget(destination, levels, decorators));
  }

  /** Splits at the colons outside quotes, into at least {@link #FIELDS}. */
  private static List<String> fields(String text) {
    List<String> fields = new ArrayList<>();
    boolean quoted = false;
    int start = 0;
    for (int i = 0; i < text.length(); i++) {
      quoted ^= text.charAt(i) == '"';
      if (text.charAt(i) == ':' && !quoted && !(fields.size() == 1 && endsDrive(text, start, i))) {
        fields.add(text.substring(start, i));
        start = i + 1;
      }
    }
    if (quoted) {
      throw new ConfigurationException("Missing terminating quote");
    }
    fields.add(text.substring(start));
    while (fields.size() < FIELDS) {
      fields.add("");
    }
    return fields;
  }

  private static boolean endsDrive(String text, int start, int colon) {
    return File.separatorChar == '\\'
        && DRIVE.matcher(text.substring(start, colon)).matches()
        && (text.startsWith("\\", colon + 1) || text.startsWith("/", colon + 1));
  }

  /** Returns {@code stdout}, {@code stderr}, or {@code file=} and a name without quotes. */
  private String canonical(String output) {
    if (output.isEmpty() || output.equals(STDOUT) || output.equals("#0")) {
      return STDOUT;
    }
    if (output.equals("stderr") || output.equals("#1")) {
      return "stderr";
    }
    if (output.startsWith("#")) {
      List<String> files = targets.keySet().stream().filter(key -> key.startsWith(FILE)).toList();
      int index = output.matches("#\\d{1,9}") ? Integer.parseInt(output.substring(1)) - 2 : -1;
      if (index < 0 || index >= files.size()) {
        throw new ConfigurationException("Invalid output index '" + output + "'");
      }
      return files.get(index);
    }
    if (!output.startsWith(FILE) && output.matches("(?s)[^\"]*=.*")) {
      throw new ConfigurationException("Unsupported log output type: " + output);
    }
    String name = output.startsWith(FILE) ? output.substring(FILE.length()) : output;
    if (!name.matches("\"[^\"]+\"|[^\"]+")) {
      throw new ConfigurationException("Expected a file's name, wholly in quotes or without any");
    }
    return FILE + name.replace("\"", "");
  }

  private static Destination destination(String name, String options) {
    if (!name.startsWith(FILE)) {
      return name.equals(STDOUT) ? LogTarget.Stream.STDOUT : LogTarget.Stream.STDERR;
    }
    int count = FILE_COUNT.defaultValue();
    long bytes = FILE_SIZE.defaultValue();
    for (String option : Splitter.on(',').omitEmptyStrings().split(options)) {
      String value = option.substring(option.indexOf('=') + 1);
      if (option.startsWith("filecount=")) {
        count = FILE_COUNT.parse(value);
      } else if (option.startsWith("filesize=")) {
        bytes = FILE_SIZE.parse(value);
      } else if (!option.matches("foldmultilines=(true|false)")) {
        throw new ConfigurationException(
            "Invalid option '" + option + "' for a log file: expected filecount= or filesize=");
      }
    }
    return new LogTarget.File(name.substring(FILE.length()), count, bytes);
  }

  private static Set<Decorator> decorators(String text) {
    if (text.isEmpty()) {
      return DEFAULT_DECORATORS;
    }
    if (text.equalsIgnoreCase("none")) {
      return Set.of();
    }
    return Splitter.on(',')
        .splitToStream(text)
        .map(LogFlags::decorator)
        .collect(Sets.toImmutableEnumSet());
  }

  private static Decorator decorator(String word) {
    return Arrays.stream(Decorator.values())
        .filter(decorator -> decorator.isCalled(word))
        .findFirst()
        .orElseThrow(() -> new ConfigurationException("Invalid decorator '" + word + "'"));
  }
}
