package io.jvmmemory.lab.cli;

import io.jvmmemory.Jvm;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A command line, split in two. HotSpot flags start with one hyphen and may stand anywhere before a
 * {@code --}. The runtime parses those, and picocli the rest.
 *
 * @param flags each a single flag, or several that were quoted as one argument
 * @param rest the command with its options and parameters
 */
record Arguments(List<String> flags, List<String> rest) {
  private static final Pattern OWN_OPTION =
      Pattern.compile("-h|-cp|-classpath|--[\\w-]+(=.*)?", Pattern.DOTALL);
  private static final Pattern SEVERAL_FLAGS = Pattern.compile("\\s[\"']?-|\\s$");

  static Arguments split(String... arguments) {
    List<String> flags = new ArrayList<>();
    List<String> rest = new ArrayList<>();
    for (String argument : arguments) {
      // "--seed -1" has a negative number, and an empty "$JAVA_OPTS" has no flags.
      boolean looksLikeFlags = argument.isBlank() || argument.strip().matches("(?s)-\\D.*");
      boolean isOwn = argument.equals("--") || OWN_OPTION.matcher(argument).matches();
      (looksLikeFlags && !isOwn && !rest.contains("--") ? flags : rest).add(argument);
    }
    return new Arguments(flags, rest);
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
