package io.jvmmemory.impl.observe;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Processor time of the host thread that collects. */
record CpuTime(long userNanos, long totalNanos) {
  static final CpuTime NONE = new CpuTime(0, 0);

  static CpuTime now() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    try {
      return new CpuTime(threads.getCurrentThreadUserTime(), threads.getCurrentThreadCpuTime());
    } catch (UnsupportedOperationException notMeasured) {
      return NONE;
    }
  }

  CpuTime since(CpuTime start) {
    long total = totalNanos - start.totalNanos;
    // User time advances in ticks, and so can run ahead of the total.
    return new CpuTime(Math.min(total, userNanos - start.userNanos), total);
  }

  double userSeconds() {
    return userNanos / 1e9;
  }

  double systemSeconds() {
    return (totalNanos - userNanos) / 1e9;
  }
}
