package io.jvmmemory.lab.report.steps;

import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.lab.report.steps.HeapPicture.Card;
import io.jvmmemory.lab.report.steps.Identities.Identity;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What one collection did, and what became of each object that was drawn before it, by number.
 *
 * @param moved how many of those have a new address, the promoted ones included
 */
record Fates(
    long id,
    String kind,
    String cause,
    String outcome,
    long survivors,
    long freedBytes,
    long copiedBytes,
    long promotedBytes,
    long moved,
    Map<Integer, Fate> fates) {

  /** An object that the collection may not have looked at has none. */
  enum Fate {
    MARKED,
    MOVED,
    PROMOTED,
    FREED
  }

  static Fates of(CollectionEvent event, Map<Identity, Card> before, HeapGeometry geometry) {
    List<Generation> generations = geometry.generations();
    Map<Integer, Fate> fates = new LinkedHashMap<>();
    before.forEach(
        (identity, card) -> {
          int from = generationOf(card.space(), generations);
          if (identity.dead) {
            fates.put(identity.number, Fate.FREED);
            return;
          }
          int to = generationOf(Objects.requireNonNull(identity.view).space(), generations);
          if (to > from) {
            fates.put(identity.number, Fate.PROMOTED);
          } else if (identity.address != card.address()) {
            fates.put(identity.number, Fate.MOVED);
          } else if (event.kind() == CollectionKind.FULL
              && event.survivors() > 0
              && !card.garbage()) {
            fates.put(identity.number, Fate.MARKED);
          }
        });
    return new Fates(
        event.id(),
        event.kind().name(),
        event.cause().name(),
        event.outcome().name(),
        event.survivors(),
        event.freedBytes(),
        event.copiedBytes(),
        event.promotedBytes(),
        before.entrySet().stream()
            .filter(
                each -> !each.getKey().dead && each.getKey().address != each.getValue().address())
            .count(),
        fates);
  }

  private static int generationOf(String space, List<Generation> generations) {
    for (int i = 0; i < generations.size(); i++) {
      if (generations.get(i).spaces().stream().anyMatch(size -> size.name().equals(space))) {
        return i;
      }
    }
    return 0;
  }
}
