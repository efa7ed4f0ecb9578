package io.jvmmemory.benchmarks;

import java.util.List;
import java.util.Locale;

/** The pieces of a table. */
final class Markdown {
  private Markdown() {}

  static String number(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.2f" : "%.0f", value);
  }

  static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
