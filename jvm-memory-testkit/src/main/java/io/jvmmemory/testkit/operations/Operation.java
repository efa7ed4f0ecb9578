package io.jvmmemory.testkit.operations;

/**
 * One immutable step of a program. It is valid in any state, and does nothing where it cannot
 * apply.
 */
public interface Operation {
  /** Takes the step in the runtime and in the model. To take one, call {@link Mutator#apply}. */
  void applyTo(Mutator mutator);
}
