package io.jvmmemory.gc.parts;

import org.jspecify.annotations.Nullable;

/** The range that an evacuator copies into, with Cheney's scan pointer trailing its top. */
final class CopyBuffer {
  private final @Nullable Allocator source;
  private final AddressStack unscanned;
  private int start;
  private int scan;
  private int top;
  private int limit;
  private int retiredWords;
  private int smallestRefused = Integer.MAX_VALUE;

  /**
   * Creates an empty buffer.
   *
   * @param source where ranges come from; without one, nothing ever fits
   * @param unscanned receives the start and end of copies that are left behind in a full range
   */
  CopyBuffer(@Nullable Allocator source, AddressStack unscanned) {
    this.source = source;
    this.unscanned = unscanned;
  }

  /** Returns the address for a copy, or 0 if there is no room. */
  int allocate(int words) {
    if (words > limit - top && (words >= smallestRefused || !refill(words))) {
      return 0;
    }
    int copy = top;
    top = copy + words;
    return copy;
  }

  boolean hasUnscanned() {
    return scan < top;
  }

  /** Returns the {@link Extent} of the copies made since the last call. */
  long takeUnscanned() {
    long extent = Extent.of(scan, top);
    scan = top;
    return extent;
  }

  int copiedWords() {
    return retiredWords + (top - start);
  }

  /** Gives the unused end back. */
  void retire() {
    if (scan < top) {
      unscanned.push(scan);
      unscanned.push(top);
    }
    if (source != null && top < limit) {
      source.unclaim(top, limit);
    }
    retiredWords = copiedWords();
    use(Extent.NONE);
  }

  private boolean refill(int words) {
    retire();
    long extent = source == null ? Extent.NONE : source.claim(words, Integer.MAX_VALUE);
    if (extent == Extent.NONE) {
      smallestRefused = words;
      return false;
    }
    use(extent);
    return true;
  }

  private void use(long extent) {
    start = Extent.start(extent);
    scan = start;
    top = start;
    limit = Extent.end(extent);
  }
}
