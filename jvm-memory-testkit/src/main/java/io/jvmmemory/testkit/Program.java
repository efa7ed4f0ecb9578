package io.jvmmemory.testkit;

import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.snapshot.Invariant;
import java.util.List;

/**
 * A mutator program and the runtime for it. Running it always takes the same course.
 *
 * @param setup the runtime
 * @param operations the steps
 */
public record Program(HeapSetup setup, List<Operation> operations) {
  /**
   * What a run put the collector through.
   *
   * @param statistics the heap's totals
   * @param exhaustions how often it ran out of memory
   */
  public record Outcome(HeapStatistics statistics, long exhaustions) {}

  /** Copies the operations. */
  public Program {
    operations = List.copyOf(operations);
  }

  /** Runs the program under the standard invariants. */
  public Outcome run() {
    return run(Execution.standardInvariants());
  }

  /**
   * Runs the program, and then a full collection, on a host thread of its own.
   *
   * @throws ConformanceFailure if a rule is broken, or the collector throws or loops
   */
  public Outcome run(List<Invariant> invariants) {
    return Execution.run(this, invariants, Execution.DEFAULT_PATIENCE);
  }

  /** Returns imports and a statement that runs this program in a {@link CollectorConformance}. */
  @Override
  public String toString() {
    return JavaSource.of(this, "");
  }
}
