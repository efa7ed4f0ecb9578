package io.jvmmemory.lab.trace;

import java.util.List;

/**
 * What a trace left behind after a full collection. Only the trace's own objects count.
 *
 * @param lines the lines read, comments and blank ones included
 * @param allocatedObjects the objects that the trace allocated
 * @param liveObjects those that are still reachable, whether or not the collector freed the rest
 * @param liveTraceBytes the sum of the survivors' {@code S} values
 * @param liveClasses the survivors by class, most bytes first
 * @param checksum a digest of the survivors' ids, the same on every collector
 * @param notices one sentence for each kind of irregularity that was passed over
 */
public record ReplayResult(
    long lines,
    long allocatedObjects,
    long liveObjects,
    long liveTraceBytes,
    List<LiveClass> liveClasses,
    long checksum,
    List<String> notices) {
  /** Copies the lists. */
  public ReplayResult {
    liveClasses = List.copyOf(liveClasses);
    notices = List.copyOf(notices);
  }

  /**
   * The survivors of one class.
   *
   * @param name the name in the {@code .cls} file, or else the id, as in {@code C7}
   * @param objects how many there are
   * @param traceBytes the sum of their {@code S} values
   */
  public record LiveClass(String name, long objects, long traceBytes) {}
}
