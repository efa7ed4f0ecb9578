package io.jvmmemory.lab.compare;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.JvmOptions;
import java.math.BigDecimal;
import java.util.Locale;

/**
 * A heap of a sweep: a multiple of the smallest minimum heap, or a number of bytes.
 *
 * @param multiple 0 if the size is in bytes
 */
record HeapSize(String name, double multiple, long bytes) {
  static final long GRAIN = 64L << 10;
  static final long MIN_BYTES = 256L << 10;
  static final long MAX_BYTES = Memory.MAX_BYTES;

  private static final int MAX_MULTIPLE = 1000;

  static HeapSize parse(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT);
    if (name.matches("(\\d+\\.?\\d*|\\.\\d+)x")) {
      BigDecimal multiple = new BigDecimal(name.substring(0, name.length() - 1));
      if (multiple.doubleValue() < 1 || multiple.doubleValue() > MAX_MULTIPLE) {
        throw refusal(text);
      }
      return new HeapSize(
          multiple.stripTrailingZeros().toPlainString() + "x", multiple.doubleValue(), 0);
    }
    long bytes;
    try {
      bytes = JvmOptions.MAX_HEAP_SIZE.parse(name);
    } catch (ConfigurationException e) {
      throw refusal(text);
    }
    if (bytes < MIN_BYTES || bytes > MAX_BYTES) {
      throw refusal(text);
    }
    return new HeapSize(name, 0, bytes);
  }

  /** Rounds up to the grain, within the sizes that a runtime can have. */
  static long round(long bytes) {
    return Math.max(MIN_BYTES, (Math.min(bytes, MAX_BYTES) + GRAIN - 1) & -GRAIN);
  }

  boolean isMultiple() {
    return multiple > 0;
  }

  long bytesGiven(long smallestMinimum) {
    return round(isMultiple() ? Math.round(multiple * (double) smallestMinimum) : bytes);
  }

  private static IllegalArgumentException refusal(String text) {
    return new IllegalArgumentException(
        "a heap is a multiple from 1x to 1000x, such as 1.5x, or a size from 256k to 8190m, not '"
            + text
            + "'");
  }
}
