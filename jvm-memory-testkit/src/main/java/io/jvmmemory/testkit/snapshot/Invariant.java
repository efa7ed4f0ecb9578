package io.jvmmemory.testkit.snapshot;

import io.jvmmemory.collector.Capability;
import java.util.Set;

/** A rule that every collection must keep, beyond the safety that a {@link Transition} demands. */
public interface Invariant {
  /** Returns the name under which a breach is reported. */
  String name();

  /** Returns whether a collector that declares {@code capabilities} is bound by this rule. */
  default boolean appliesTo(Set<Capability> capabilities) {
    return true;
  }

  /**
   * Checks one collection. A suite calls one instance for many runtimes, so keep no state. It
   * reports a failed assertion as a breach too, though with no object to blame.
   *
   * @throws Violation if the collection broke this rule
   */
  void enforce(Transition collection);
}
