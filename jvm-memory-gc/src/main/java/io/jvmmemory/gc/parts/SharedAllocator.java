package io.jvmmemory.gc.parts;

/** Lets workers take turns at an allocator. */
record SharedAllocator(Allocator source) implements Allocator {
  @Override
  public long claim(int minWords, int maxWords) {
    synchronized (source) {
      return source.claim(minWords, maxWords);
    }
  }

  @Override
  public void unclaim(int start, int end) {
    synchronized (source) {
      source.unclaim(start, end);
    }
  }
}
