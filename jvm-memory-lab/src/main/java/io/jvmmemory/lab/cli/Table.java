package io.jvmmemory.lab.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Text in aligned columns. A row may stop short. */
final class Table {
  private final int leftAligned;
  private final int[] widths;
  private final List<List<String>> rows = new ArrayList<>();

  /** Starts a table whose first {@code leftAligned} columns are words, and the others numbers. */
  Table(int leftAligned, List<String> headings) {
    this.leftAligned = leftAligned;
    widths = new int[headings.size()];
    row(headings);
  }

  Table(int leftAligned, String... headings) {
    this(leftAligned, List.of(headings));
  }

  Table row(String... cells) {
    return row(List.of(cells));
  }

  /** Returns text that keeps to its line, and that a terminal does not act on. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  Table row(List<String> cells) {
    for (int i = 0; i < cells.size(); i++) {
      widths[i] = Math.max(widths[i], cells.get(i).length());
    }
    rows.add(cells.stream().map(Table::printable).toList());
    return this;
  }

  void print(PrintWriter out) {
    for (List<String> cells : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int i = 0; i < cells.size(); i++) {
        String padding = " ".repeat(widths[i] - cells.get(i).length());
        line.add(i < leftAligned ? cells.get(i) + padding : padding + cells.get(i));
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
