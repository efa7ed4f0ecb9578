package io.jvmmemory.testkit;

import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.testkit.snapshot.Violation;

/** A program broke a rule. The message has the rule, the step and the program. */
public final class ProgramFailure extends AssertionError {
  /** The rule that neither the runtime nor the collector throws what the API does not promise. */
  public static final String NO_EXCEPTION = "NO_EXCEPTION";

  private static final long serialVersionUID = 1L;

  private final transient Program program;
  private final int step;
  private final String rule;

  ProgramFailure(Program program, int step, RuntimeException thrown) {
    super(null, thrown instanceof BrokenJvmException ? thrown.getCause() : thrown);
    this.program = program;
    this.step = step;
    rule = getCause() instanceof Violation violation ? violation.rule() : NO_EXCEPTION;
  }

  /** Returns the name of the rule. */
  public String rule() {
    return rule;
  }

  /** Returns the program. */
  public Program program() {
    return program;
  }

  // Built on demand, since shrinking throws away hundreds of failures.
  @Override
  public String getMessage() {
    return getCause() + "\nafter " + step + " operations of\n" + program;
  }
}
