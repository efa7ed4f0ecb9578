package io.jvmmemory.diagnostics;

import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps a program's names from passing for a report's own lines. */
final class Names {
  private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\"]");

  private Names() {}

  /** Writes quotes, line breaks and other control characters as Unicode escapes. */
  static String escape(String name) {
    return UNSAFE
        .matcher(name)
        .replaceAll(
            match -> String.format(Locale.ROOT, "\\\\u%04x", (int) match.group().charAt(0)));
  }
}
