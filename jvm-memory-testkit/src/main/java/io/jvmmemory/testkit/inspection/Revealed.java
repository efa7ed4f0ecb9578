package io.jvmmemory.testkit.inspection;

import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Inspection.Colour;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.testkit.snapshot.HeapSnapshot;
import io.jvmmemory.testkit.snapshot.ObjectSnapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a collector showed of itself at one moment. Addresses count words, as the collector's do.
 * Objects, garbage included, are numbered in address order.
 */
final class Revealed {
  static final Revealed NOTHING = new Revealed(new int[0], 0, Optional.empty());

  record Age(int generation, int age, int threshold) {}

  /** A reference slot. Its target is an object's number, or negative if it refers to none. */
  record Edge(int slot, int target, boolean mustBeRemembered) {}

  record Entry(int start, int end) {}

  private final int[] addresses;
  private final @Nullable Age[] ages;
  private final @Nullable Colour[] colours;
  private final List<Edge> edges = new ArrayList<>();

  /** Where the edges of each object start, and last where they all end. */
  private final int[] firstEdges;

  private final List<Entry> entries = new ArrayList<>();
  private final int maxAge;
  private final Optional<Inspection.Tricolour> tricolour;

  private Revealed(int[] addresses, int maxAge, Optional<Inspection.Tricolour> tricolour) {
    this.addresses = addresses;
    this.maxAge = maxAge;
    this.tricolour = tricolour;
    ages = new Age[addresses.length];
    colours = new Colour[addresses.length];
    firstEdges = new int[addresses.length + 1];
  }

  static Revealed by(Collector collector, Memory memory) {
    Inspection inspection = collector.inspection();
    Optional<Inspection.Ages> ages = inspection.ages();
    Optional<Inspection.RememberedSet> remembered = inspection.rememberedSet();
    Optional<Inspection.Marking> marking = inspection.marking();
    if (ages.isEmpty() && remembered.isEmpty() && marking.isEmpty()) {
      return NOTHING;
    }
    Revealed revealed =
        new Revealed(
            walk(collector, memory),
            ages.map(Inspection.Ages::maxAge).orElse(0),
            marking.map(Inspection.Marking::invariant));
    ages.ifPresent(revealed::readAges);
    marking.ifPresent(revealed::readColours);
    remembered.ifPresent(
        set -> set.forEachEntry((start, end) -> revealed.entries.add(new Entry(start, end))));
    revealed.readEdges(memory, remembered.orElse(null));
    return revealed;
  }

  static int addressOf(ObjectSnapshot object) {
    return (int) (object.address() / Memory.WORD_BYTES);
  }

  int objectCount() {
    return addresses.length;
  }

  /** Returns the number of the object at the same address, or a negative one if there is none. */
  int numberOf(ObjectSnapshot object) {
    return Arrays.binarySearch(addresses, addressOf(object));
  }

  ObjectSnapshot objectIn(HeapSnapshot heap, int number) {
    return heap.object(heap.indexOf((long) addresses[number] * Memory.WORD_BYTES));
  }

  /** Returns null if there is no object at that address, or the collector reveals no ages. */
  @Nullable Age ageOf(ObjectSnapshot object) {
    int number = numberOf(object);
    return number < 0 ? null : ages[number];
  }

  /** Returns where ages stop. */
  int maxAge() {
    return maxAge;
  }

  boolean hasColour(int number, Colour colour) {
    return number >= 0 && colours[number] == colour;
  }

  /** Returns what the marking in progress maintains. */
  Optional<Inspection.Tricolour> tricolour() {
    return tricolour;
  }

  List<Edge> edges() {
    return edges;
  }

  List<Edge> edgesOf(int number) {
    return number < 0 ? List.of() : edges.subList(firstEdges[number], firstEdges[number + 1]);
  }

  /** Returns the entries of the remembered set. */
  List<Entry> entries() {
    return entries;
  }

  private static int[] walk(Collector collector, Memory memory) {
    IntStream.Builder found = IntStream.builder();
    for (Space space : collector.spaces()) {
      space.forEachRange((start, end) -> memory.forEachObject(start, end, found));
    }
    int[] addresses = found.build().toArray();
    Arrays.sort(addresses);
    return addresses;
  }

  private void readAges(Inspection.Ages known) {
    for (int i = 0; i < addresses.length; i++) {
      int generation = known.generationOf(addresses[i]);
      ages[i] = new Age(generation, known.ageOf(addresses[i]), known.tenuringThreshold(generation));
    }
  }

  private void readColours(Inspection.Marking known) {
    for (int i = 0; i < addresses.length; i++) {
      colours[i] = known.colourOf(addresses[i]);
    }
  }

  private void readEdges(Memory memory, Inspection.@Nullable RememberedSet remembered) {
    for (int i = 0; i < addresses.length; i++) {
      int holder = addresses[i];
      memory.forEachSlot(
          holder,
          slot -> {
            int address = memory.load(slot);
            int target = address == 0 ? -1 : Arrays.binarySearch(addresses, address);
            boolean needed =
                target >= 0 && remembered != null && remembered.mustRemember(holder, address);
            edges.add(new Edge(slot, target, needed));
          });
      firstEdges[i + 1] = edges.size();
    }
  }
}
