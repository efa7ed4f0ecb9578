package io.jvmmemory.testkit.snapshot;

/** A named rule was broken. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String rule;

  /** Reports how {@code rule} was broken. */
  public Violation(String rule, String detail) {
    super(rule + ": " + detail);
    this.rule = rule;
  }

  /** Returns the name of the rule. */
  public String rule() {
    return rule;
  }
}
