package io.jvmmemory.diagnostics;

import io.jvmmemory.classes.JvmClass;
import java.util.List;
import java.util.Locale;

/**
 * The objects of a heap by class.
 *
 * @param entries one for each class that has objects, those with the most bytes first
 */
public record ClassHistogram(List<Entry> entries) {
  /**
   * The objects of one class.
   *
   * @param type the class
   * @param instances how many there are
   * @param bytes their size
   */
  public record Entry(JvmClass type, long instances, long bytes) {}

  /** Copies the entries. */
  public ClassHistogram {
    entries = List.copyOf(entries);
  }

  /** Returns the table that {@code jcmd PID GC.class_histogram} prints. */
  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(" num     #instances         #bytes  class name (module)\n");
    text.append("-".repeat(55)).append('\n');
    int rank = 0;
    long instances = 0;
    long bytes = 0;
    for (Entry entry : entries) {
      text.append(
          String.format(
              Locale.ROOT,
              "%4d: %13d  %13d  %s\n",
              ++rank,
              entry.instances(),
              entry.bytes(),
              Names.escape(entry.type().name())));
      instances += entry.instances();
      bytes += entry.bytes();
    }
    return text + String.format(Locale.ROOT, "Total %13d  %13d\n", instances, bytes);
  }
}
