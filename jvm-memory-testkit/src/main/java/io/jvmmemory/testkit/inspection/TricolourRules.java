package io.jvmmemory.testkit.inspection;

import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmField;
import io.jvmmemory.collector.Inspection.Colour;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.testkit.inspection.Revealed.Edge;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.HeapSnapshot.RootSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The strong and the weak tricolour invariant, for one runtime's strongly reachable objects. */
final class TricolourRules {
  /** The words of each class's instances that hold a referent or an ephemeron's value. */
  private final Map<JvmClass, BitSet> weakWords = new HashMap<>();

  Optional<String> findBreach(HeapSnapshot heap, Revealed revealed) {
    return revealed
        .tricolour()
        .flatMap(
            invariant ->
                switch (invariant) {
                  case STRONG -> findBlackToWhite(heap, revealed);
                  case WEAK -> findUnprotected(heap, revealed);
                });
  }

  static Optional<String> findUnfinished(CollectionEvent event, Revealed after) {
    return event.kind() == CollectionKind.INCREMENT
            && event.outcome() == CollectionOutcome.COMPLETED
            && after.tricolour().isPresent()
        ? Optional.of(
            "a step closed as COMPLETED while Inspection.marking() is present. Call"
                + " Cycle.reportOutcome(IN_PROGRESS) in every step but the last, and end the marking"
                + " before the last one closes.")
        : Optional.empty();
  }

  private Optional<String> findBlackToWhite(HeapSnapshot heap, Revealed revealed) {
    Search live = stronglyReachable(heap, revealed);
    for (int i = 0; i < live.count; i++) {
      int holder = live.found[i];
      if (!revealed.hasColour(holder, Colour.BLACK)) {
        continue;
      }
      for (Edge edge : revealed.edgesOf(holder)) {
        if (revealed.hasColour(edge.target(), Colour.WHITE)
            && isStrong(revealed.objectIn(heap, holder), edge)) {
          return Optional.of(
              "the black "
                  + revealed.objectIn(heap, holder)
                  + " refers to the white "
                  + revealed.objectIn(heap, edge.target()));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<String> findUnprotected(HeapSnapshot heap, Revealed revealed) {
    Search protectedByGrey = protectedByGrey(revealed);
    Search live = stronglyReachable(heap, revealed);
    for (int i = 0; i < live.count; i++) {
      int object = live.found[i];
      if (revealed.hasColour(object, Colour.WHITE) && !protectedByGrey.seen[object]) {
        return Optional.of("no grey object leads to the white " + revealed.objectIn(heap, object));
      }
    }
    return Optional.empty();
  }

  private static Search protectedByGrey(Revealed revealed) {
    Search search = new Search(revealed);
    for (int object = 0; object < revealed.objectCount(); object++) {
      if (revealed.hasColour(object, Colour.GREY)) {
        search.reach(object);
      }
    }
    for (int i = 0; i < search.count; i++) {
      for (Edge edge : revealed.edgesOf(search.found[i])) {
        if (revealed.hasColour(edge.target(), Colour.WHITE)) {
          search.reach(edge.target());
        }
      }
    }
    return search;
  }

  private Search stronglyReachable(HeapSnapshot heap, Revealed revealed) {
    Search search = new Search(revealed);
    for (RootSnapshot root : heap.roots()) {
      search.reach(revealed.numberOf(heap.object(root.object())));
    }
    for (int i = 0; i < search.count; i++) {
      ObjectSnapshot holder = revealed.objectIn(heap, search.found[i]);
      for (Edge edge : revealed.edgesOf(search.found[i])) {
        if (edge.target() >= 0 && isStrong(holder, edge)) {
          search.reach(edge.target());
        }
      }
    }
    return search;
  }

  private boolean isStrong(ObjectSnapshot holder, Edge edge) {
    return !weakWords
        .computeIfAbsent(holder.type(), TricolourRules::findWeakWords)
        .get(edge.slot() - Revealed.addressOf(holder));
  }

  private static BitSet findWeakWords(JvmClass type) {
    BitSet words = new BitSet();
    type.instanceFields().stream()
        .filter(TricolourRules::isWeak)
        .forEach(field -> words.set(field.offset() / Memory.WORD_BYTES));
    return words;
  }

  private static boolean isWeak(JvmField field) {
    String owner = field.owner().name();
    return (owner.equals("java.lang.ref.Reference") && field.name().equals("referent"))
        || (owner.equals("io.jvmmemory.Ephemeron") && field.name().equals("value"));
  }

  /** The objects that a breadth-first search has reached, in that order. */
  private static final class Search {
    final int[] found;
    final boolean[] seen;
    int count;

    Search(Revealed revealed) {
      found = new int[revealed.objectCount()];
      seen = new boolean[found.length];
    }

    void reach(int object) {
      if (object >= 0 && !seen[object]) {
        seen[object] = true;
        found[count++] = object;
      }
    }
  }
}
