package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.collector.Capability;
import java.util.Optional;
import java.util.Set;

/** A rule that every collection must keep, beyond the safety that a {@link Transition} demands. */
public interface Invariant {
  /** Returns the name under which a breach is reported. */
  String name();

  /** Returns whether a collector that declares {@code capabilities} is bound by this rule. */
  default boolean appliesTo(Set<Capability> capabilities) {
    return true;
  }

  /** Returns how {@code collection} broke this rule, if it did. */
  Optional<String> findBreach(Transition collection);

  /**
   * Checks {@code collection}. Override this to name the offending object as well.
   *
   * @throws Violation if it broke this rule
   */
  default void enforce(Transition collection) {
    Optional<String> breach = findBreach(collection);
    if (breach.isPresent()) {
      throw new Violation(name(), breach.get());
    }
  }
}
