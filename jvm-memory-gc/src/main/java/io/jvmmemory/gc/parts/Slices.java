package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;

/**
 * The parts of wide objects that are yet to be scanned. They are taken a chunk at a time, so that
 * their children do not flood a work list, and so that several workers can scan one array.
 */
final class Slices {
  static final int CHUNK_WORDS = 16 * Memory.WINDOW_WORDS;

  private static final int ENTRY = 3;

  /** Triples of an end, the window at which the scan goes on, and the object. */
  private final AddressStack entries;

  Slices(CollectorContext context) {
    entries = new AddressStack(context);
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  void push(int object, int window, int end) {
    entries.push(end);
    entries.push(window);
    entries.push(object);
  }

  /** Returns the object that the next chunk belongs to. */
  int nextObject() {
    return entries.get(entries.size() - 1);
  }

  /** Removes the next chunk, and returns its {@link Extent}. */
  long takeChunk() {
    return take(CHUNK_WORDS);
  }

  boolean holds(int object) {
    for (int i = ENTRY - 1; i < entries.size(); i += ENTRY) {
      if (entries.get(i) == object) {
        return true;
      }
    }
    return false;
  }

  boolean hasSurplus() {
    return entries.size() > ENTRY || (!isEmpty() && newestWords() > CHUNK_WORDS);
  }

  void shareWith(Slices other) {
    if (entries.size() > ENTRY) {
      entries.shareWith(other.entries, ENTRY);
    } else if (hasSurplus()) {
      int object = nextObject();
      long half = take(newestWords() / 2 & -Memory.WINDOW_WORDS);
      other.push(object, Extent.start(half), Extent.end(half));
    }
  }

  void release() {
    entries.release();
  }

  private int newestWords() {
    return entries.get(entries.size() - ENTRY) - entries.get(entries.size() - ENTRY + 1);
  }

  private long take(int words) {
    int object = entries.pop();
    int window = entries.pop();
    int end = entries.pop();
    if (end - window <= words) {
      return Extent.of(window, end);
    }
    push(object, window + words, end);
    return Extent.of(window, window + words);
  }
}
