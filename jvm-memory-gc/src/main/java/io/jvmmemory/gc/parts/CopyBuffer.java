package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Memory;
import org.jspecify.annotations.Nullable;

/** The range that an evacuator copies into, with Cheney's scan pointer trailing its top. */
final class CopyBuffer {
  private static final int MIN_SHARED_WORDS = 32;

  /** A shared buffer is given up only once no more than this part of it is left. */
  private static final int WASTE_DIVISOR = 32;

  private final @Nullable Allocator owned;
  private final AddressStack unscanned;
  private @Nullable Allocator source;
  private int bufferWords = Integer.MAX_VALUE;
  private int allowedWaste = Integer.MAX_VALUE;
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
    this.owned = source;
    this.source = source;
    this.unscanned = unscanned;
  }

  /** Returns the address for a copy, or 0 if there is no room. */
  int allocate(int words) {
    if (!fits(words)) {
      if (refuses(words)) {
        return 0;
      }
      if (limit - top > allowedWaste) {
        return allocateBeside(words);
      }
      if (!refill(words)) {
        return 0;
      }
    }
    return bump(words);
  }

  /** Returns whether the present range has room. */
  boolean fits(int words) {
    return words <= limit - top;
  }

  /** Returns whether {@link #allocate} is known to fail. */
  boolean refuses(int words) {
    return words >= smallestRefused && !fits(words);
  }

  /** Returns the address for a copy that {@link #fits}. */
  int bump(int words) {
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

  @Nullable Allocator source() {
    return owned;
  }

  /** Takes ranges of about {@code words} from now on, in turn with other workers. */
  void beginSharing(int words) {
    retire();
    source = owned == null ? null : new SharedAllocator(owned);
    bufferWords = Math.max(MIN_SHARED_WORDS, words & -2);
    allowedWaste = Math.max(Memory.MIN_OBJECT_WORDS, bufferWords / WASTE_DIVISOR);
  }

  void endSharing() {
    retire();
    source = owned;
    bufferWords = Integer.MAX_VALUE;
    allowedWaste = Integer.MAX_VALUE;
    smallestRefused = Integer.MAX_VALUE;
  }

  /** Retires another worker's buffer, and counts its copies. */
  void absorb(CopyBuffer other) {
    other.retire();
    retiredWords += other.retiredWords;
  }

  /** Moves the unscanned copies to the work list. */
  void postpone() {
    if (scan < top) {
      unscanned.push(scan);
      unscanned.push(top);
      scan = top;
    }
  }

  /** Gives the unused end back. */
  void retire() {
    postpone();
    if (source != null && top < limit) {
      source.unclaim(top, limit);
    }
    retiredWords = copiedWords();
    use(Extent.NONE);
  }

  private boolean refill(int words) {
    retire();
    use(claim(words, Math.max(words, bufferWords)));
    return top < limit;
  }

  private int allocateBeside(int words) {
    long extent = claim(words, words);
    if (extent != Extent.NONE) {
      retiredWords += words;
      unscanned.push(Extent.start(extent));
      unscanned.push(Extent.end(extent));
    }
    return Extent.start(extent);
  }

  private long claim(int minWords, int maxWords) {
    long extent = source == null ? Extent.NONE : source.claim(minWords, maxWords);
    if (extent == Extent.NONE) {
      smallestRefused = minWords;
    }
    return extent;
  }

  private void use(long extent) {
    start = Extent.start(extent);
    scan = start;
    top = start;
    limit = Extent.end(extent);
  }
}
