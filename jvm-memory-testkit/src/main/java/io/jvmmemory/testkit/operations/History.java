package io.jvmmemory.testkit.operations;

import io.jvmmemory.heap.CollectionEvent;
import java.util.ArrayList;
import java.util.List;

/**
 * What a program has done: its operations, those that they are made of, and their collections.
 * Synchronized, since a program that has stalled is read from another thread.
 */
final class History {
  /** Of a longer run of collections, only the first and the last are told. */
  private static final int MAX_COLLECTIONS_IN_A_ROW = 4;

  private static final int MAX_LINES = 60;

  private record Entry(int depth, Object what) {
    /** An operand may be any text, and must stay on its line. */
    String line() {
      return "  ".repeat(depth + 1) + what.toString().replaceAll("\\p{Cntrl}", "?");
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private int depth;
  private String moment = "before any collection had begun";

  /** Records {@code what}, and under it all that {@code action} does. */
  void record(Object what, Runnable action) {
    add(what);
    depth++;
    try {
      action.run();
    } finally {
      depth--;
    }
  }

  synchronized void add(Object what) {
    entries.add(new Entry(depth, what));
  }

  /** Says where the program is among its collections. */
  synchronized void setMoment(String now) {
    moment = now;
  }

  @Override
  public synchronized String toString() {
    List<Entry> told = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      Entry entry = entries.get(i);
      told.add(entry);
      int run = collectionsFrom(i);
      if (run > MAX_COLLECTIONS_IN_A_ROW) {
        told.add(new Entry(entry.depth(), "... " + (run - 2) + " more collections"));
        i += run - 2;
      }
    }
    StringBuilder text = new StringBuilder("Noticed " + moment + ".");
    if (!told.isEmpty()) {
      text.append(told.size() > MAX_LINES ? " The program ended with:" : " The program ran:");
    }
    told.subList(Math.max(0, told.size() - MAX_LINES), told.size())
        .forEach(entry -> text.append('\n').append(entry.line()));
    return text.toString();
  }

  private int collectionsFrom(int first) {
    int end = first;
    while (end < entries.size() && entries.get(end).what() instanceof CollectionEvent) {
      end++;
    }
    return end - first;
  }
}
