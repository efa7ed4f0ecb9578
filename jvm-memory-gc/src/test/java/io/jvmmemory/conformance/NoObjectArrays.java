package io.jvmmemory.conformance;

import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Violation;

/** A rule that a working collector soon breaks. */
final class NoObjectArrays implements Invariant {
  @Override
  public String name() {
    return "NO_OBJECT_ARRAYS";
  }

  @Override
  public void enforce(Transition collection) {
    for (ObjectSnapshot object : collection.after().objects()) {
      if (object.isReachable() && object.type().name().equals("[Ljava.lang.Object;")) {
        throw new Violation(name(), object + " is alive", object);
      }
    }
  }
}
