package io.jvmmemory.testkit;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.testkit.watchdog.Stall;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * A collector broke a rule. The message has the rule, the object and its path from a root where one
 * is to blame, the operations and collections that led there, the seed, and the program as Java.
 * The cause has the stack of the fault.
 */
public final class ConformanceFailure extends AssertionError {
  /** The rule that a collector throws nothing, and does not overflow the host's stack. */
  public static final String NO_EXCEPTION = "NO_EXCEPTION";

  /** The rule that every operation ends. */
  public static final String TERMINATION = "TERMINATION";

  private static final long serialVersionUID = 1L;

  private final transient @Nullable MutatorProgram program;

  /** What the message says between the fault and the program. */
  private String notes = "";

  ConformanceFailure(ExecutionException thrown, MutatorProgram program) {
    super(null, faultOf(thrown));
    this.program = program;
  }

  ConformanceFailure(ExecutionException thrown, String heap) {
    super(null, faultOf(thrown));
    program = null;

    notes = "\n" + heap;
  }

  /** Returns the name of the rule. */
  public String rule() {
    if (getCause() instanceof Violation violation) {
      return violation.rule();
    }
    return getCause() instanceof Stall ? TERMINATION : NO_EXCEPTION;
  }

  /**
   * Returns the program, unless a fixed scenario failed. It fails in its last operation, or in the
   * full collection that ends every run.
   */
  public Optional<MutatorProgram> program() {
    return Optional.ofNullable(program);
  }

  // Built on demand, since shrinking throws away hundreds of failures.
  @Override
  public String getMessage() {
    Throwable fault = fault();
    String headline =
        fault instanceof Violation
            ? fault.getMessage()
            : rule() + ": " + (fault instanceof Stall ? fault.getMessage() : fault);
    return headline
        + notes
        + (program == null ? "" : "\nTo see it again, paste this into the test:\n\n" + program);
  }

  Throwable fault() {
    return requireNonNull(getCause());
  }

  ConformanceFailure noting(String sentence) {
    notes += "\n" + sentence;
    return this;
  }

  /** The runtime wraps what a collector or a listener throws. */
  private static Throwable faultOf(ExecutionException thrown) {
    return Throwables.getCausalChain(thrown).stream()
        .filter(
            link ->
                !(link instanceof ExecutionException || link instanceof BrokenJvmException)
                    || link.getCause() == null)
        .findFirst()
        .orElseThrow();
  }
}
