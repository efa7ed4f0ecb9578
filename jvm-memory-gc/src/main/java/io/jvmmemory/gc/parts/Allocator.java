package io.jvmmemory.gc.parts;

/** A source of free memory for a collector to copy objects into. */
public interface Allocator {
  /**
   * Takes a free range of at least {@code minWords} and at most {@code maxWords}, which may be
   * {@link Integer#MAX_VALUE}. The taker places an object of {@code minWords} at its start.
   *
   * @return its {@link Extent}, or {@link Extent#NONE} if there is none
   */
  long claim(int minWords, int maxWords);

  /**
   * Takes back the unused end of a range: the last one claimed, unless {@link Workers} share it.
   */
  void unclaim(int start, int end);
}
