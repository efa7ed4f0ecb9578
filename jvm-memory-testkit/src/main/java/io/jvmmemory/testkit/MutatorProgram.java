package io.jvmmemory.testkit;

import io.jvmmemory.testkit.operations.Operation;
import java.util.List;

/**
 * Operations, and the runtime for them. {@link ConformanceSuite#run(MutatorProgram)} runs them,
 * always with the same course.
 *
 * @param setup the runtime
 * @param operations the steps
 */
public record MutatorProgram(HeapSetup setup, List<Operation> operations) {
  /** Copies the operations. */
  public MutatorProgram {
    operations = List.copyOf(operations);
  }

  /** Returns imports and a statement that runs this program in a class that has {@code suite()}. */
  @Override
  public String toString() {
    return JavaSource.of(this);
  }
}
