package io.jvmmemory.lab.compare;

/** How one workload fared on one collector. */
public sealed interface Outcome {
  /**
   * The workload ran to its end.
   *
   * @param checksum what it returned
   * @param cost what it took
   */
  record Completed(long checksum, Cost cost) implements Outcome {}

  /**
   * The workload did not run to its end.
   *
   * @param outOfMemory whether that is because the model's heap was too small
   * @param message what happened
   */
  record Failed(boolean outOfMemory, String message) implements Outcome {}
}
