package io.jvmmemory.layout;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.options.Option;
import io.jvmmemory.options.Options;

/**
 * How a generation of the form {@link Generation.Form#REGIONS} is divided. What is left of its
 * space after the last whole region is not used.
 *
 * @param regionBytes the size of each region, a power of two
 * @param count the number of regions
 */
public record RegionGrid(long regionBytes, long count) {
  /**
   * The size of a region: a power of two from 512 bytes to 32 MB. With 0 it is a 2,048th of the
   * heap, rounded up, and as in HotSpot at least 1 MB, unless that makes fewer than 128 regions.
   */
  public static final Option<Long> REGION_SIZE = Option.size("G1HeapRegionSize", 0);

  private static final long MIN_BYTES = SpaceSize.ALIGNMENT;
  private static final long USUAL_BYTES = 1L << 20;
  private static final long MAX_BYTES = 32L << 20;
  private static final int MIN_COUNT = 2;
  private static final int SMALL_HEAP_COUNT = 128;
  private static final int LARGE_HEAP_COUNT = 2048;

  /**
   * Divides a space as {@link #REGION_SIZE} says.
   *
   * @throws ConfigurationException if that is no size for a region, or two do not fit
   */
  public static RegionGrid of(SpaceSize space, Options options) {
    long given = options.get(REGION_SIZE);
    long bytes = given == 0 ? regionBytesFor(space.maxBytes()) : given;
    if (Long.bitCount(bytes) != 1 || bytes < MIN_BYTES || bytes > MAX_BYTES) {
      throw new ConfigurationException(
          "G1HeapRegionSize (" + bytes + ") must be a power of two from 512 to 32m");
    }
    if (space.maxBytes() / bytes < MIN_COUNT) {
      throw new ConfigurationException(
          "A heap of "
              + space.maxBytes()
              + " bytes has no room for two regions of "
              + bytes
              + ": raise -Xmx or lower G1HeapRegionSize");
    }
    return new RegionGrid(bytes, space.maxBytes() / bytes);
  }

  private static long regionBytesFor(long heapBytes) {
    long small = Math.min(USUAL_BYTES, Long.highestOneBit(heapBytes / SMALL_HEAP_COUNT));
    long large = 2 * Long.highestOneBit((heapBytes - 1) / LARGE_HEAP_COUNT);
    return Math.min(MAX_BYTES, Math.max(MIN_BYTES, Math.max(small, large)));
  }
}
