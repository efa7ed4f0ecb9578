package io.jvmmemory.impl.options;

import io.jvmmemory.error.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits flags, as they are pasted from a script, into words. Quoting is a shell's, except that a
 * backslash before an ordinary character stands for itself, as in a Windows path.
 */
final class FlagLine {
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?:(?:export|set|SET|ENV|-)[ \\t]++)?([A-Z_][A-Z0-9_]*+)(?:\\+?=|:\\s++(?:[>|][+-]?\\s++)?)");

  /** The older form in a Dockerfile, which has no equals sign. */
  private static final Pattern SPACED_ASSIGNMENT =
      Pattern.compile("ENV[ \\t]++([A-Z_][A-Z0-9_]*+)[ \\t]++");

  /**
   * Quotes around a whole line of flags, or around a whole assignment as in a batch file, a YAML
   * list or a systemd unit.
   */
  private static final Pattern QUOTED_LINE =
      Pattern.compile(
          "\\s*+(?:(?i:set|-)\\s++|Environment=)?([\"'])((?:(?:-X(?!X:On)|-server)(?=\\S*+\\s++-)|[A-Z_]++=)[^\"']*+)\\1\\s*+");

  /** A backslash that ends a line, or did before the lines were joined. */
  private static final Pattern CONTINUATION =
      Pattern.compile("\\\\(?:[ \\t]*+(?:\\R|\\z)|[ \\t]++(?=-))");

  private final String text;
  private int position;

  private FlagLine(String text) {
    this.text = text;
  }

  static List<String> split(String line) {
    Matcher quoted = QUOTED_LINE.matcher(line);
    return new FlagLine(quoted.matches() ? quoted.group(2) : line).words(true);
  }

  private List<String> words(boolean allowAssignments) {
    List<String> words = new ArrayList<>();
    while (position < text.length()) {
      char next = text.charAt(position);
      if (isBlank(next)) {
        position++;
      } else if (next == '#') {
        skipComment();
      } else if (!skipContinuation() && !(allowAssignments && readAssignment(words))) {
        words.add(word());
      }
    }
    return words;
  }

  /** Reads {@code JAVA_OPTS="..."}, whose quotes hold many flags. */
  private boolean readAssignment(List<String> words) {
    Matcher assignment = ASSIGNMENT.matcher(text).region(position, text.length());
    if (!assignment.lookingAt() && !assignment.usePattern(SPACED_ASSIGNMENT).lookingAt()) {
      return false;
    }
    position = assignment.end();
    String name = assignment.group(1);
    boolean quoted = position < text.length() && isQuote(text.charAt(position));
    List<String> value =
        quoted ? new FlagLine(withoutSemicolon(word())).words(false) : List.of(word());
    // Assignments accumulate, so the variable's earlier value is already among the words.
    Set<String> earlierValue =
        Set.of("", "$" + name, "${" + name + "}", "${" + name + ":-}", "%" + name + "%");
    value.stream().filter(word -> !earlierValue.contains(word)).forEach(words::add);
    return true;
  }

  private String word() {
    StringBuilder word = new StringBuilder();
    while (position < text.length() && !isBlank(text.charAt(position)) && !skipContinuation()) {
      if (isQuote(text.charAt(position))) {
        readQuoted(word);
      } else {
        word.append(nextUnescaped("\"'\\ \t"));
      }
    }
    return word.toString();
  }

  private void readQuoted(StringBuilder word) {
    int start = position;
    char quote = text.charAt(position++);
    while (position < text.length()) {
      if (text.charAt(position) == quote) {
        position++;
        return;
      }
      word.append(skipContinuation() ? ' ' : nextUnescaped(quote == '"' ? "\"\\" : ""));
    }
    throw new ConfigurationException("Unclosed quote in the flags: " + text.substring(start));
  }

  private char nextUnescaped(String escapable) {
    char next = text.charAt(position++);
    boolean escapes =
        next == '\\' && position < text.length() && escapable.indexOf(text.charAt(position)) >= 0;
    return escapes ? text.charAt(position++) : next;
  }

  private boolean skipContinuation() {
    if (text.charAt(position) != '\\') {
      return false;
    }
    Matcher continuation = CONTINUATION.matcher(text).region(position, text.length());
    if (!continuation.lookingAt()) {
      return false;
    }
    position = continuation.end();
    return true;
  }

  private void skipComment() {
    while (position < text.length() && "\r\n".indexOf(text.charAt(position)) < 0) {
      position++;
    }
  }

  private static String withoutSemicolon(String statement) {
    return statement.endsWith(";") ? statement.substring(0, statement.length() - 1) : statement;
  }

  private static boolean isQuote(char c) {
    return c == '"' || c == '\'';
  }

  /** Includes the no-break spaces of web pages and the byte order mark of saved files. */
  private static boolean isBlank(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }
}
