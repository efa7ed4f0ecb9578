package io.jvmmemory.impl.heap;

import java.util.concurrent.atomic.AtomicLong;

/** Accounts for the host memory that a collector keeps beside the heap. */
final class SideTables {
  private final AtomicLong bytes = new AtomicLong();

  <T> T charge(T table, long addedBytes) {
    bytes.addAndGet(addedBytes);
    return table;
  }

  long bytes() {
    return bytes.get();
  }
}
