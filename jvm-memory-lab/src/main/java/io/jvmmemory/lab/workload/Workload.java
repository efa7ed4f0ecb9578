package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;

/** A deterministic program that allocates on a model JVM. */
public interface Workload {
  /** Returns the name, such as {@code binary-trees}. */
  String name();

  /** Returns what else decides what it does, such as its {@code seed}, for results to record. */
  default Map<String, String> parameters() {
    return Map.of();
  }

  /** Returns this workload with more {@link #parameters} on record. */
  default Workload withParameters(Map<String, ?> more) {
    Map<String, String> all = new HashMap<>(parameters());
    more.forEach((name, value) -> all.put(name, String.valueOf(value)));
    return new Described(this, Map.copyOf(all), usualHeapBytes());
  }

  /**
   * Returns the heap to compare collectors in when nothing else is asked for. Without one, that is
   * twice the smallest power of two in which the default collector runs the workload.
   */
  default OptionalLong usualHeapBytes() {
    return OptionalLong.empty();
  }

  /** Gives a builder what this workload needs of its runtime, if anything, and returns it. */
  default Jvm.Builder prepare(Jvm.Builder runtime) {
    return runtime;
  }

  /**
   * Runs the program, and returns a checksum of what it read back from the heap, which no collector
   * or layout changes. A built-in workload leaves no root behind, so it can run again on the same
   * runtime.
   *
   * @throws io.jvmmemory.error.JvmOutOfMemoryException if the heap is too small
   */
  long run(Jvm jvm);
}
