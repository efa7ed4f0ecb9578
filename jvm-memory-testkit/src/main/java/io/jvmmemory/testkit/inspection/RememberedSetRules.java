package io.jvmmemory.testkit.inspection;

import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.testkit.inspection.Revealed.Edge;
import io.jvmmemory.testkit.inspection.Revealed.Entry;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import io.jvmmemory.testkit.snapshot.Transition;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A remembered set holds what it must, and does not outlive what it describes. */
final class RememberedSetRules {
  private RememberedSetRules() {}

  static Optional<String> findForgotten(HeapSnapshot heap, Revealed revealed) {
    BitSet covered = new BitSet();
    revealed.entries().forEach(entry -> covered.set(entry.start(), entry.end()));
    for (ObjectSnapshot holder : heap.objects()) {
      if (!holder.isReachable()) {
        continue;
      }
      for (Edge edge : revealed.edgesOf(revealed.numberOf(holder))) {
        if (edge.mustBeRemembered() && !covered.get(edge.slot())) {
          return Optional.of(
              "no entry covers word "
                  + (edge.slot() - Revealed.addressOf(holder))
                  + " of "
                  + holder
                  + ", which refers to "
                  + revealed.objectIn(heap, edge.target()));
        }
      }
    }
    return Optional.empty();
  }

  static Optional<String> findStale(Transition collection, Revealed after) {
    if (collection.event().kind() != CollectionKind.FULL || after.entries().isEmpty()) {
      return Optional.empty();
    }
    BitSet slots = new BitSet();
    after.edges().forEach(edge -> slots.set(edge.slot()));
    Set<Entry> seen = new HashSet<>();
    for (Entry entry : after.entries()) {
      if (slots.get(entry.start(), entry.end()).isEmpty()) {
        return Optional.of(entry + " covers no slot of any object");
      }
      if (!seen.add(entry)) {
        return Optional.of(entry + " is there twice");
      }
    }
    return Optional.empty();
  }
}
