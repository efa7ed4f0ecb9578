package io.jvmmemory.testkit.snapshot;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A named rule was broken. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String rule;
  private final String detail;
  private final transient @Nullable HeapSnapshot heap;
  private final transient @Nullable ObjectSnapshot object;

  /** Reports how {@code rule} was broken. */
  public Violation(String rule, String detail) {
    this(rule, detail, null, null);
  }

  /** Reports how {@code rule} was broken for {@code object}, which is one of {@code heap}'s. */
  public Violation(
      String rule, String detail, @Nullable HeapSnapshot heap, @Nullable ObjectSnapshot object) {

    this.rule = rule;
    this.detail = detail;
    this.heap = heap;
    this.object = object;
  }

  /** Returns the name of the rule. */
  public String rule() {
    return rule;
  }

  /** Returns how it was broken. */
  public String detail() {
    return detail;
  }

  /** Returns the offending object, if there is one. */
  public Optional<ObjectSnapshot> object() {
    return Optional.ofNullable(object);
  }

  /** Returns the object's {@linkplain HeapSnapshot#pathTo path from a root}, if it has one. */
  public List<String> path() {
    return heap == null || object == null ? List.of() : heap.pathTo(object);
  }

  // Built on demand, since shrinking throws away hundreds of violations.
  @Override
  public String getMessage() {
    List<String> path = path();
    return rule
        + ": "
        + detail
        + (path.isEmpty() ? "" : "\nPath from a root:\n  " + String.join("\n  ", path));
  }
}
