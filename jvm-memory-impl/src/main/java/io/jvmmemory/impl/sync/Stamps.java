package io.jvmmemory.impl.sync;

import java.util.concurrent.atomic.AtomicInteger;

/** The one piece of state that runtimes share: a counter, so that no two of them use one stamp. */
public final class Stamps {
  private static final AtomicInteger LAST = new AtomicInteger();

  private Stamps() {}

  /** Returns an unsigned 32-bit stamp. It is never 0, which is the stamp of null. */
  public static long next() {
    int stamp = LAST.incrementAndGet();
    return stamp != 0 ? Integer.toUnsignedLong(stamp) : next();
  }
}
