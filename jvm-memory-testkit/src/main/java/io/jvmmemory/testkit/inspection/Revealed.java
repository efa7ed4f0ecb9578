package io.jvmmemory.testkit.inspection;

import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a collector showed of itself at one moment. Addresses count words, as the collector's do.
 *
 * @param ages of every object, or of none
 * @param maxAge where ages stop
 * @param edges the reference slots of every object, garbage included, if a rule needs them
 * @param entries of the remembered set
 * @param colours of every object, or of none
 * @param tricolour what the marking in progress maintains
 */
record Revealed(
    Map<Integer, Age> ages,
    int maxAge,
    Map<Integer, List<Edge>> edges,
    List<Entry> entries,
    Map<Integer, Inspection.Colour> colours,
    Optional<Inspection.Tricolour> tricolour) {
  static final Revealed NOTHING =
      new Revealed(Map.of(), 0, Map.of(), List.of(), Map.of(), Optional.empty());

  record Age(int generation, int age, int threshold) {}

  record Edge(int slot, int target, boolean mustBeRemembered) {}

  record Entry(int start, int end) {}

  static Revealed by(Collector collector, Memory memory) {
    Inspection inspection = collector.inspection();
    Optional<Inspection.Ages> ages = inspection.ages();
    Optional<Inspection.RememberedSet> remembered = inspection.rememberedSet();
    Optional<Inspection.Marking> marking = inspection.marking();
    if (ages.isEmpty() && remembered.isEmpty() && marking.isEmpty()) {
      return NOTHING;
    }
    Set<Integer> objects = new HashSet<>();
    for (Space space : collector.spaces()) {
      space.forEachRange((start, end) -> memory.forEachObject(start, end, objects::add));
    }
    Revealed revealed =
        new Revealed(
            new HashMap<>(),
            ages.map(Inspection.Ages::maxAge).orElse(0),
            new HashMap<>(),
            new ArrayList<>(),
            new HashMap<>(),
            marking.map(Inspection.Marking::invariant));
    remembered.ifPresent(
        set -> set.forEachEntry((start, end) -> revealed.entries.add(new Entry(start, end))));
    for (int object : objects) {
      ages.ifPresent(known -> revealed.ages.put(object, ageOf(object, known)));
      marking.ifPresent(known -> revealed.colours.put(object, known.colourOf(object)));
      List<Edge> edges = new ArrayList<>();
      memory.forEachSlot(
          object,
          slot -> {
            int target = memory.load(slot);
            boolean needed =
                target != 0
                    && remembered.isPresent()
                    && objects.contains(target)
                    && remembered.get().mustRemember(object, target);
            edges.add(new Edge(slot, target, needed));
          });
      revealed.edges.put(object, edges);
    }
    return revealed;
  }

  static int addressOf(ObjectSnapshot object) {
    return (int) (object.address() / Memory.WORD_BYTES);
  }

  static ObjectSnapshot objectAt(int address, HeapSnapshot heap) {
    return heap.objects().get(heap.indexOf((long) address * Memory.WORD_BYTES));
  }

  List<Edge> edgesOf(int object) {
    return edges.getOrDefault(object, List.of());
  }

  private static Age ageOf(int object, Inspection.Ages ages) {
    int generation = ages.generationOf(object);
    return new Age(generation, ages.ageOf(object), ages.tenuringThreshold(generation));
  }
}
