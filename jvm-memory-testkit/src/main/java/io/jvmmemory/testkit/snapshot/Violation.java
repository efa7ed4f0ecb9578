package io.jvmmemory.testkit.snapshot;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A named rule was broken. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The name of the rule. */
  private final String rule;

  /** How it was broken. */
  private final String detail;

  private final transient @Nullable ObjectSnapshot object;

  /** Reports how {@code rule} was broken. */
  public Violation(String rule, String detail) {
    this(rule, detail, null);
  }

  /** Reports how {@code rule} was broken for {@code object}, with its path from a root. */
  public Violation(String rule, String detail, @Nullable ObjectSnapshot object) {
    this.rule = rule;
    this.detail = detail;
    this.object = object;
  }

  /** Returns the name of the rule. */
  public String rule() {
    return rule;
  }

  /** Returns the offending object, if there is one. */
  public Optional<ObjectSnapshot> object() {
    return Optional.ofNullable(object);
  }

  // Built on demand, since shrinking throws away hundreds of violations.
  @Override
  public String getMessage() {
    List<String> path = object == null ? List.of() : object.path();
    return rule
        + ": "
        + detail
        + (path.isEmpty() ? "" : "\nPath from a root:\n  " + String.join("\n  ", path));
  }
}
