package io.jvmmemory.impl.options;

import static io.jvmmemory.options.JvmOptions.INITIAL_HEAP_SIZE;
import static io.jvmmemory.options.JvmOptions.MAX_HEAP_SIZE;
import static io.jvmmemory.options.JvmOptions.MAX_NEW_SIZE;
import static io.jvmmemory.options.JvmOptions.NEW_SIZE;
import static io.jvmmemory.options.JvmOptions.THREAD_STACK_SIZE;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.Option;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the words of a {@code java} command line as settings. */
final class FlagParser {
  /** A flag such as {@code -Xmx}, which the size follows directly. */
  private record SizeFlag(String prefix, String meaning, long min, List<Option<Long>> options) {}

  private static final List<SizeFlag> SIZE_FLAGS =
      List.of(
          new SizeFlag("-Xmx", "maximum heap size", 1, List.of(MAX_HEAP_SIZE)),
          new SizeFlag("-Xms", "initial heap size", 0, List.of(INITIAL_HEAP_SIZE)),
          new SizeFlag("-Xmn", "initial young generation size", 1, List.of(NEW_SIZE, MAX_NEW_SIZE)),
          new SizeFlag("-Xss", "thread stack size", 0, List.of(THREAD_STACK_SIZE)));

  /**
   * The hyphen of {@code -mx}, {@code -ms} or {@code -ss}, which the launcher reads as {@code -X}.
   */
  private static final Pattern SHORT_SIZE_FLAG = Pattern.compile("^-(?=(?:mx|ms|ss)\\d)");

  /** Unrelated options whose argument is the next word, or follows an equals sign. */
  private static final Set<String> WITH_ARGUMENT =
      Set.of(
          "-cp",
          "-classpath",
          "--class-path",
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-opens",
          "--add-exports",
          "--add-reads",
          "--patch-module",
          "--enable-native-access",
          "--illegal-access",
          "--illegal-native-access",
          "--sun-misc-unsafe-memory-access",
          "--source");

  private static final Pattern UNRELATED =
      Pattern.compile(
          "-(D|javaagent:|agentlib:|agentpath:|splash:|Xrun|Xbootclasspath|Xdock:).+"
              + "|-(ea|da|enableassertions|disableassertions|Xverify|Xshare|Xcheck|XshowSettings)(:.*)?"
              + "|-(server|client|d64|esa|dsa|enablesystemassertions|disablesystemassertions|noverify)"
              + "|-X(int|comp|mixed|batch|debug|noagent|rs|future|diag|startOnFirstThread)"
              + "|-verbose(:(class|module|jni))?|-showversion|--show-version|--enable-preview",
          Pattern.DOTALL);

  private static final Pattern LOGGING =
      Pattern.compile("-Xlog(:.*)?|-Xloggc:.*|-verbose:?gc", Pattern.DOTALL);

  private static final Pattern UNMODELLED =
      Pattern.compile(
          "-X?noclassgc|-Xincgc|-X(minf|maxf|maxjitcodesize|oss).*|--finalization=.*",
          Pattern.DOTALL);

  /** The only {@code -XX:} flags whose value may follow a colon. */
  private static final Pattern FLIGHT_RECORDER =
      Pattern.compile("-XX:(StartFlightRecording|FlightRecorderOptions):");

  private static final Pattern FLAG_FILE = Pattern.compile("@|-XX:(Flags|VMOptionsFile)=");

  private FlagParser() {}

  static List<Setting> parse(List<String> words) {
    List<Setting> settings = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = SHORT_SIZE_FLAG.matcher(rest.next().strip()).replaceFirst("-X");
      if (WITH_ARGUMENT.contains(word)) {
        settings.add(new Setting.Unrelated(word + " " + argument(word, rest)));
      } else if (!word.isEmpty()) {
        settings.addAll(parse(word));
      }
    }
    return settings;
  }

  private static String argument(String option, Iterator<String> rest) {
    String argument = rest.hasNext() ? rest.next() : "-";
    if (argument.startsWith("-")) {
      throw new ConfigurationException(option + " requires an argument");
    }
    return argument;
  }

  private static List<Setting> parse(String word) {
    for (SizeFlag flag : SIZE_FLAGS) {
      if (word.startsWith(flag.prefix())) {
        long bytes = size(flag, word);
        return flag.options().stream()
            .<Setting>map(option -> new Setting.Value<>(option, bytes, word))
            .toList();
      }
    }
    if (FLAG_FILE.matcher(word).lookingAt()) {
      throw new ConfigurationException(
          "Files of flags are not read: give the contents of " + word + " instead");
    }
    if (word.startsWith("-XX:") && !FLIGHT_RECORDER.matcher(word).lookingAt()) {
      return List.of(named(word.substring("-XX:".length())));
    }
    if (UNRELATED.matcher(word).matches()
        || FLIGHT_RECORDER.matcher(word).lookingAt()
        || WITH_ARGUMENT.contains(word.split("=", 2)[0])) {
      return List.of(new Setting.Unrelated(word));
    }
    if (LOGGING.matcher(word).matches()) {
      return List.of(new Setting.Logging(word));
    }
    if (UNMODELLED.matcher(word).matches()) {
      return List.of(new Setting.Unmodelled(word));
    }
    throw new ConfigurationException("Unrecognized option: " + word + hint(word));
  }

  private static long size(SizeFlag flag, String word) {
    try {
      long bytes = flag.options().get(0).parse(word.substring(flag.prefix().length()));
      if (bytes >= flag.min()) {
        return bytes;
      }
    } catch (ConfigurationException e) {
      throw invalidSize(flag, word);
    }
    throw invalidSize(flag, word);
  }

  private static ConfigurationException invalidSize(SizeFlag flag, String word) {
    return new ConfigurationException(
        "Invalid "
            + flag.meaning()
            + ": "
            + word
            + ". Expected a positive whole number of bytes under 2^63, with an optional k, m, g or t, as in "
            + flag.prefix()
            + "64m");
  }

  private static Setting.Named named(String text) {
    int start = text.startsWith("+") || text.startsWith("-") ? 1 : 0;
    String[] parts = text.substring(start).split("=", 2);
    return new Setting.Named(
        text.substring(0, start), parts[0], parts.length == 2 ? parts[1] : null);
  }

  private static String hint(String word) {
    if (word.startsWith("$")) {
      return ". Variables are not expanded";
    }
    if (word.equals("-jar") || word.equals("java") || word.endsWith("/java")) {
      return ". Give only the flags, without the command and the program";
    }
    String bare = word.replaceFirst("^\\p{Pd}+", "");
    for (String prefix : List.of("Xmx", "Xms", "Xmn", "Xss", "XX:")) {
      if (bare.regionMatches(true, 0, prefix, 0, prefix.length())) {
        return ". Did you mean '-" + prefix + bare.substring(prefix.length()) + "'?";
      }
    }
    return "";
  }
}
