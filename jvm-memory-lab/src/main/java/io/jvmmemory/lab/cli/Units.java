package io.jvmmemory.lab.cli;

import java.util.List;
import java.util.Locale;

/** Quantities as text, the same in every locale. */
final class Units {
  private static final List<String> BYTE_UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");

  private Units() {}

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** As in HotSpot's flags, a KB is 1,024 bytes. */
  static String bytes(long bytes) {
    int power = (Long.SIZE - 1 - Long.numberOfLeadingZeros(bytes | 1)) / 10;
    long unit = 1L << (10 * power);
    String number =
        bytes % unit == 0
            ? Long.toString(bytes / unit)
            : String.format(Locale.ROOT, "%.1f", (double) bytes / (double) unit);
    return number + " " + BYTE_UNITS.get(power);
  }

  static String millis(double millis) {
    return String.format(Locale.ROOT, "%,.1f ms", millis);
  }

  static String percent(double share) {
    return String.format(Locale.ROOT, "%.0f%%", 100 * share);
  }
}
