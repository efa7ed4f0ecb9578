package io.jvmmemory.testkit.operations;

import io.jvmmemory.testkit.mutator.Mutator;

/**
 * One immutable step of a program. It is valid in any state, and does nothing where it cannot
 * apply.
 */
public interface Operation {
  /** Takes the step in the runtime and in the model. */
  void applyTo(Mutator mutator);
}
