package io.jvmmemory.testkit.inspection;

import io.jvmmemory.classes.JvmField;
import io.jvmmemory.collector.Inspection.Colour;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.testkit.inspection.Revealed.Edge;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The strong and the weak tricolour invariant, for objects that are strongly reachable. */
final class TricolourRules {
  private final HeapSnapshot heap;
  private final Revealed revealed;

  private TricolourRules(HeapSnapshot heap, Revealed revealed) {
    this.heap = heap;
    this.revealed = revealed;
  }

  static Optional<String> findBreach(HeapSnapshot heap, Revealed revealed) {
    TricolourRules rules = new TricolourRules(heap, revealed);
    return revealed
        .tricolour()
        .flatMap(
            invariant ->
                switch (invariant) {
                  case STRONG -> rules.findBlackToWhite();
                  case WEAK -> rules.findUnprotected();
                });
  }

  private Optional<String> findBlackToWhite() {
    return stronglyReachable().stream()
        .filter(holder -> is(Colour.BLACK, holder))
        .flatMap(
            holder ->
                strongTargets(holder)
                    .filter(target -> is(Colour.WHITE, target))
                    .map(
                        target ->
                            "the black "
                                + describe(holder)
                                + " refers to the white "
                                + describe(target)))
        .findFirst();
  }

  private Optional<String> findUnprotected() {
    Set<Integer> protectedByGrey =
        closure(
            revealed.colours().keySet().stream().filter(object -> is(Colour.GREY, object)),
            holder ->
                revealed.edgesOf(holder).stream()
                    .map(Edge::target)
                    .filter(target -> is(Colour.WHITE, target)));
    return stronglyReachable().stream()
        .filter(object -> is(Colour.WHITE, object) && !protectedByGrey.contains(object))
        .findFirst()
        .map(object -> "no grey object leads to the white " + describe(object));
  }

  private Set<Integer> stronglyReachable() {
    return closure(
        heap.roots().stream().map(root -> Revealed.addressOf(heap.objects().get(root.object()))),
        this::strongTargets);
  }

  private Stream<Integer> strongTargets(int holder) {
    List<Integer> weakSlots =
        Revealed.objectAt(holder, heap).type().instanceFields().stream()
            .filter(TricolourRules::isWeak)
            .map(field -> holder + field.offset() / Memory.WORD_BYTES)
            .toList();
    return revealed.edgesOf(holder).stream()
        .filter(edge -> edge.target() != 0 && !weakSlots.contains(edge.slot()))
        .map(Edge::target);
  }

  private static boolean isWeak(JvmField field) {
    String owner = field.owner().name();
    return (owner.equals("java.lang.ref.Reference") && field.name().equals("referent"))
        || (owner.equals("io.jvmmemory.Ephemeron") && field.name().equals("value"));
  }

  private static Set<Integer> closure(
      Stream<Integer> starts, Function<Integer, Stream<Integer>> successors) {
    Set<Integer> found = new LinkedHashSet<>();
    Deque<Integer> pending = new ArrayDeque<>(starts.toList());
    while (!pending.isEmpty()) {
      int object = pending.remove();
      if (found.add(object)) {
        successors.apply(object).forEach(pending::add);
      }
    }
    return found;
  }

  private boolean is(Colour colour, int object) {
    return revealed.colours().get(object) == colour;
  }

  private String describe(int object) {
    return Revealed.objectAt(object, heap).toString();
  }
}
