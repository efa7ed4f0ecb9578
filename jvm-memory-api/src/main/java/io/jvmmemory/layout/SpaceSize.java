package io.jvmmemory.layout;

import io.jvmmemory.error.ConfigurationException;

/**
 * The size of one space, a contiguous range of addresses.
 *
 * @param name unique in its heap
 * @param initialBytes the size at start; a multiple of {@link #ALIGNMENT}
 * @param maxBytes the most it may grow to; a multiple of {@link #ALIGNMENT}
 */
public record SpaceSize(String name, long initialBytes, long maxBytes) {
  /** Spaces start and end on multiples of this many bytes, so that none shares a bitmap word. */
  public static final int ALIGNMENT = 512;

  /** Refuses sizes that are not positive, aligned and in order. */
  public SpaceSize {
    if (initialBytes <= 0
        || initialBytes > maxBytes
        || (initialBytes | maxBytes) % ALIGNMENT != 0) {
      throw new ConfigurationException(
          "Space '"
              + name
              + "' needs sizes that are positive multiples of "
              + ALIGNMENT
              + " with initial <= maximum, but has "
              + initialBytes
              + " and "
              + maxBytes);
    }
  }

  /** Returns a space that neither grows nor shrinks. */
  public static SpaceSize fixed(String name, long bytes) {
    return new SpaceSize(name, bytes, bytes);
  }
}
