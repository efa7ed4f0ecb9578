package io.jvmmemory.impl.strings;

import io.jvmmemory.metadata.StringTableStatistics;
import java.util.Locale;

/** The text of {@code -XX:+PrintStringTableStatistics}, with the sizes of HotSpot's own table. */
public final class StringTableReport {
  private static final long BUCKET_BYTES = 8;
  private static final long ENTRY_BYTES = 16;

  private StringTableReport() {}

  public static String of(StringTableStatistics table) {
    long bucketBytes = table.buckets() * BUCKET_BYTES;
    long entryBytes = table.entries() * ENTRY_BYTES;
    // HotSpot divides whole numbers here, and then prints decimals.
    long averageLiteral = table.literalBytes() / Math.max(1, table.entries());
    return String.format(
        Locale.ROOT,
        """
        StringTable statistics:
        Number of buckets       : %9d = %9d bytes, each %d
        Number of entries       : %9d = %9d bytes, each %d
        Number of literals      : %9d = %9d bytes, avg %3d.000
        Total footprint         :           = %9d bytes
        Average bucket size     : %9.3f
        Variance of bucket size : %9.3f
        Std. dev. of bucket size: %9.3f
        Maximum bucket size     : %9d
        """,
        table.buckets(),
        bucketBytes,
        BUCKET_BYTES,
        table.entries(),
        entryBytes,
        ENTRY_BYTES,
        table.entries(),
        table.literalBytes(),
        averageLiteral,
        bucketBytes + entryBytes + table.literalBytes(),
        table.averageBucket(),
        table.bucketVariance(),
        Math.sqrt(table.bucketVariance()),
        table.longestBucket());
  }
}
