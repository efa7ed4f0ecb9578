package io.jvmmemory.testkit;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;
import java.util.Set;

/** A user's invariant. What it throws goes under its own name, and is not the collector's crash. */
record AddedInvariant(Invariant rule) implements Invariant {
  @Override
  public String name() {
    return rule.name();
  }

  @Override
  public boolean appliesTo(Set<Capability> capabilities) {
    return rule.appliesTo(capabilities);
  }

  @Override
  public void enforce(Transition collection) {
    try {
      rule.enforce(collection);
    } catch (Violation violation) {
      throw violation;
    } catch (AssertionError failed) {
      throw violation(String.valueOf(failed.getMessage()).strip(), failed);
    } catch (RuntimeException thrown) {
      throw violation("the invariant itself threw " + thrown, thrown);
    }
  }

  private Violation violation(String detail, Throwable cause) {
    Violation violation = new Violation(name(), detail);
    violation.initCause(cause);
    return violation;
  }
}
