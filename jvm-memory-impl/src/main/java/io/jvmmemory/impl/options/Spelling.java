package io.jvmmemory.impl.options;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a typo was meant to be. */
final class Spelling {
  private static final int MAX_EDITS = 3;

  private Spelling() {}

  /** Returns the first of the closest names, unless even that is too far off. */
  static Optional<String> closest(String typo, Iterable<String> names) {
    String wanted = typo.toLowerCase(Locale.ROOT);
    Optional<String> closest = Optional.empty();
    int limit = Math.min(MAX_EDITS, typo.length() / 3);
    for (String name : names) {
      if (Math.abs(name.length() - wanted.length()) <= limit) {
        int edits = editDistance(wanted, name.toLowerCase(Locale.ROOT));
        if (edits <= limit) {
          closest = Optional.of(name);
          limit = edits - 1;
        }
      }
    }
    return closest;
  }

  private static int editDistance(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, j -> j);
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replace, Math.min(row[j], diagonal) + 1);
      }
    }
    return row[to.length()];
  }
}
