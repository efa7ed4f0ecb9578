package io.jvmmemory.testkit.inspection;

import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.testkit.inspection.Revealed.Age;
import io.jvmmemory.testkit.snapshot.Transition;
import io.jvmmemory.testkit.snapshot.Transition.Survivor;
import java.util.Optional;

/** Ages start at 0, change only in collections, and count the young ones. */
final class AgeRules {
  private AgeRules() {}

  /** Takes the ages at the end of the previous collection, and on both sides of this one. */
  static Optional<String> findBreach(
      Revealed earlier, Revealed before, Transition collection, Revealed after) {
    for (Survivor survivor : collection.survivors()) {
      Age was = before.ageOf(survivor.before());
      Age is = after.ageOf(survivor.after());
      if (was == null || is == null) {
        continue;
      }
      Age last = earlier.ageOf(survivor.before());
      int expected = last == null ? 0 : last.age();
      if (was.age() != expected) {
        return Optional.of(
            survivor.before()
                + " came to the collection with "
                + was
                + ", not the age "
                + expected);
      }
      boolean moved = survivor.before().address() != survivor.after().address();
      if (!mayBecome(was, is, moved, collection.event(), after.maxAge())) {
        return Optional.of(survivor + ", and " + was + " became " + is);
      }
    }
    return Optional.empty();
  }

  private static boolean mayBecome(
      Age was, Age is, boolean moved, CollectionEvent event, int maxAge) {
    int older = Math.min(was.age() + 1, maxAge);
    if (event.kind() == CollectionKind.FULL) {
      return is.age() == 0 || is.age() == was.age();
    }
    if (is.generation() != was.generation()) {
      return is.generation() > was.generation() && (is.age() == 0 || is.age() == older);
    }
    if (!moved) {
      return is.age() == was.age()
          || (is.age() == 0 && event.outcome() == CollectionOutcome.PROMOTION_FAILED);
    }
    // A mixed collection also moves old objects, which have nowhere to be promoted to.
    boolean movedAsOld =
        event.kind() != CollectionKind.YOUNG && was.generation() > 0 && is.age() == was.age();
    return movedAsOld || (is.age() == older && was.age() < was.threshold());
  }
}
