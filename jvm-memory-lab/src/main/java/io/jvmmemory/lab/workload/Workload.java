package io.jvmmemory.lab.workload;

import io.jvmmemory.Jvm;

/** A deterministic program that allocates on a model JVM. */
public interface Workload {
  /** Returns the name, such as {@code binary-trees}. */
  String name();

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
