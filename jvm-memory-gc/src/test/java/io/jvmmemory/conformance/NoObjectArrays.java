package io.jvmmemory.conformance;

import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.Transition;
import java.util.Optional;

/** A rule that a working collector soon breaks. */
final class NoObjectArrays implements Invariant {
  @Override
  public String name() {
    return "NO_OBJECT_ARRAYS";
  }

  @Override
  public Optional<String> findBreach(Transition collection) {
    return collection.after().objects().stream()
        .filter(
            object -> object.isReachable() && object.type().name().equals("[Ljava.lang.Object;"))
        .findFirst()
        .map(object -> object + " is alive");
  }
}
