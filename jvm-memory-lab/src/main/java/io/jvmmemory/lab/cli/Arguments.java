package io.jvmmemory.lab.cli;

import io.jvmmemory.Jvm;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A command line, split in two. The flags of {@code java} may stand anywhere before a {@code --}.
 * The runtime parses those, and picocli the rest.
 *
 * @param flags each a single flag, or several that were quoted as one argument
 * @param rest the command with its options and parameters
 */
record Arguments(List<String> flags, List<String> rest) {
  private static final Pattern OWN_OPTION =
      Pattern.compile("-h|-cp|-classpath|--[\\w-]+(=.*)?", Pattern.DOTALL);
  private static final Pattern SEVERAL_FLAGS =
      Pattern.compile("^[^-]|^--[\\w-]++\\s|\\s[\"']?-|\\s$");

  /** Long options of {@code java} whose argument may be the next word. */
  private static final Pattern JAVA_OPTION_WITH_ARGUMENT =
      Pattern.compile(
          "--(add-(opens|exports|reads|modules)|(limit|patch)-modules?|(upgrade-)?module-path"
              + "|(enable|illegal)-native-access|illegal-access|sun-misc-unsafe-memory-access)");

  private static final Pattern JAVA_OPTION =
      Pattern.compile(
          JAVA_OPTION_WITH_ARGUMENT.pattern() + "|--(enable-preview|show-version|finalization)");

  /** A line from a script, such as {@code export JAVA_OPTS="-Xmx1g"}. A file's name has no flag. */
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?:\\w++[ =]\"?)?[A-Z_][A-Z0-9_]*+(?:\\+?=|:?\\s)(?:.*[\\s\"'])?-(?:X|D|server).*",
          Pattern.DOTALL);

  private static final Pattern LOGGING =
      Pattern.compile("-Xlog(?!:disable)|-verbose:?gc|-XX:\\+PrintGC");

  private static final Pattern STANDARD_OUTPUT =
      Pattern.compile("(?<=[:=\"'])/(?:dev/stdout|dev/fd/1|proc/self/fd/1)(?![^:\\s\"'\\\\])");

  static Arguments split(String... arguments) {
    List<String> flags = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    boolean ended = false;
    for (int i = 0; i < arguments.length; i++) {
      String argument = arguments[i];
      ended |= argument.equals("--");
      if (ended || !isFlags(argument.strip())) {
        rest.add(argument);
      } else if (takesNextWord(argument)
          && i + 1 < arguments.length
          && !arguments[i + 1].startsWith("-")) {
        flags.add(argument + "=" + arguments[++i]);
      } else {
        flags.add(argument);
      }
    }
    return new Arguments(flags, rest);
  }

  static boolean takesNextWord(String argument) {
    return JAVA_OPTION_WITH_ARGUMENT.matcher(argument).matches();
  }

  static boolean isFlags(String argument) {
    // An empty "$JAVA_OPTS" has no flags, and "--seed -1" has a negative number.
    return argument.isEmpty()
        || JAVA_OPTION.matcher(argument).lookingAt()
        || ASSIGNMENT.matcher(argument).matches()
        || (argument.matches("(?s)-\\D.*") && !OWN_OPTION.matcher(argument).matches());
  }

  /**
   * Returns these without the flags that are for a program, of which a runtime would give notice.
   */
  Arguments withoutGuestFlags() {
    return new Arguments(
        flags.stream().filter(flag -> !new GuestFlags().take(flag)).toList(), rest);
  }

  /** Returns these with standard error in place of any file that stands for standard output. */
  Arguments sparingStandardOutput() {
    return new Arguments(
        flags.stream()
            .map(flag -> STANDARD_OUTPUT.matcher(flag).replaceAll("/dev/stderr"))
            .toList(),
        rest);
  }

  boolean asksForLog() {
    return flags.stream().anyMatch(LOGGING.asPredicate());
  }

  boolean asksForDump() {
    return flags.stream().anyMatch(flag -> flag.contains("-XX:+HeapDumpOnOutOfMemoryError"));
  }

  /** Returns a builder that has the flags. */
  Jvm.Builder newBuilder() {
    Jvm.Builder builder = Jvm.builder();
    for (String flag : flags) {
      if (flag.isEmpty() || SEVERAL_FLAGS.matcher(flag).find()) {
        builder.flags(flag);
      } else {
        builder.flags(List.of(flag));
      }
    }
    return builder;
  }
}
