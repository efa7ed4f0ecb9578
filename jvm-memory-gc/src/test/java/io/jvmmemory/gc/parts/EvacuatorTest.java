package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvacuatorTest {
  private final BareHeap heap = new BareHeap(12288);
  private final Memory memory = heap.memory();
  private final Graph graph = new Graph(heap, 1);
  private final BumpSpace old = heap.bumpSpace(128, 4096);
  private final BumpSpace eden = heap.bumpSpace(old.limit(), 2048);
  private final BumpSpace to = heap.bumpSpace(eden.limit(), 3072);
  private final BumpSpace from = heap.bumpSpace(to.limit(), 1024);
  private final CardTable cards = new CardTable(heap, eden.start());

  @Test
  void copiesWhatIsStronglyReachableToTheOtherSemispace() {
    graph.fill(eden, 2048);
    graph.connect();

    Evacuator evacuator = new Evacuator(heap, graph, eden, to);

    assertThat(evacuator.evacuate()).isTrue();

    assertThat(evacuator.trace(to.start())).as("a copy that is traced again").isEqualTo(to.start());

    Set<Integer> live = graph.stronglyReachable();
    assertThat(eden.isEmpty()).isTrue();
    assertThat(graph.find(to).keySet()).isEqualTo(live);
    graph.assertIntactAt(graph.find(to));
    assertThat(graph.survivors).isEqualTo(live.size());
    assertThat(graph.copiedWords).isEqualTo(graph.words(live)).isEqualTo(to.occupiedWords());
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "7, 1", "16, 1", "0, 2", "7, 3", "16, 3"})
  void agesTheYoungerObjectsAndPromotesTheOthers(int threshold, int threads) {
    populate(1024);
    long tablesAtStart = heap.sideTableBytes;
    cards.rememberAll(old);
    Set<Integer> wasOld = graph.find(old).keySet();
    Evacuator evacuator = evacuator(threshold);

    try (Workers workers = new Workers(threads, 0)) {
      assertThat(evacuator.evacuate(workers)).isTrue();
    }

    Set<Integer> live =
        graph.reachable(
            wasOld::contains, index -> wasOld.contains(index) || age(index) >= threshold);
    graph.assertIntactAt(graph.find(old, eden, to, from));
    live.removeAll(wasOld);
    List<Integer> aged = live.stream().filter(index -> age(index) < threshold).toList();
    assertThat(List.copyOf(graph.find(to).keySet())).isEqualTo(aged);
    graph
        .find(to)
        .forEach((index, object) -> assertThat(memory.load(object)).isEqualTo(nextAge(index)));
    assertThat(graph.survivors).isEqualTo(live.size());
    assertThat(graph.copiedWords).isEqualTo(graph.words(live)).isEqualTo(graph.survivorWords);
    assertThat(graph.promotedWords)
        .isEqualTo(graph.words(live) - graph.words(aged))
        .isEqualTo(old.usage().usedBytes() / 4 - 1024);
    assertThat(threads > 1 || old.usage().wastedBytes() == 0).isTrue();
    assertAges(evacuator.ages(), aged);
    assertCardsHoldTheSlotsThatReferToSurvivors();
    assertThat(heap.sideTableBytes).isEqualTo(tablesAtStart);
  }

  @Test
  void whatFitsNowhereStaysInPlace() {
    populate(3840);
    long tablesAtStart = heap.sideTableBytes;
    cards.rememberAll(old);
    to.relocate(to.start(), to.start() + 256);
    Set<Integer> wasOld = graph.find(old).keySet();

    assertThat(evacuator(7).evacuate()).isFalse();

    Map<Integer, Integer> addresses = graph.find(old, eden, to, from);
    Set<Integer> live =
        graph.reachable(wasOld::contains, index -> !to.contains(addresses.getOrDefault(index, 0)));
    assertThat(addresses.keySet()).isEqualTo(live);
    graph.assertIntactAt(addresses);
    Map<Integer, Integer> stranded = graph.find(eden, from);
    stranded.forEach(
        (index, object) -> {
          assertThat(object).isEqualTo(graph.nodes.get(index).address());
          assertThat(memory.load(object)).isZero();
          assertThat(graph.nodes.get(index).size()).isGreaterThan(old.freeWords());
        });
    assertThat(eden.usage().usedBytes() + from.usage().usedBytes())
        .isEqualTo(4L * graph.words(stranded.keySet()));
    assertThat(graph.survivorWords).isEqualTo(graph.words(live) - graph.words(wasOld));
    assertThat(graph.outcome).isEqualTo(CollectionOutcome.PROMOTION_FAILED);
    cards.clear();
    assertThat(heap.sideTableBytes).isEqualTo(tablesAtStart);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3072})
  void emptiesBlocksAndListsTheSlotsThatCrossThem(int room) {
    populate(3840);
    to.relocate(to.start(), to.start() + room);
    BlockSet blocks = blocksOf(eden, from);
    AddressStack crossings = new AddressStack(heap);
    Evacuator evacuator = new Evacuator(heap, graph, blocks, to, old, 16, crossings);
    int oldTop = old.top();

    evacuator.traceRoots();
    memory.forEachObject(
        old.start(), oldTop, object -> memory.forEachSlot(object, evacuator::scanSlot));

    assertThat(evacuator.finish()).isEqualTo(room > 0);
    evacuator.keepOnlyStranded(eden.start(), eden.top());
    evacuator.keepOnlyStranded(from.start(), from.top());
    Map<Integer, Integer> addresses = graph.find(old, eden, to, from);
    graph.assertIntactAt(addresses);
    assertThat(IntStream.range(0, 96).filter(evacuator::hasStranded).boxed())
        .hasSameElementsAs(graph.find(eden, from).values().stream().map(blocks::blockOf).toList());
    BitSet missing = new BitSet();
    addresses.values().stream()
        .filter(object -> !to.contains(object) || !Memory.isSpecial(memory.shapeOf(object)))
        .forEach(
            object -> memory.forEachSlot(object, slot -> missing.set(slot, crosses(blocks, slot))));
    while (!crossings.isEmpty()) {
      int slot = crossings.pop();
      assertThat(crosses(blocks, slot)).isTrue();
      missing.clear(slot);
    }
    assertThat(missing.isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 256, 3072})
  void marksInPlaceWhatIsElsewherePinnedOrFindsNoRoom(int room) {
    populate(1024);
    to.relocate(to.start(), to.start() + room);
    MarkBitmap marks = new MarkBitmap(heap);
    Set<Integer> live = graph.stronglyReachable();
    Map<Integer, Integer> before = graph.find(eden);
    before.keySet().retainAll(live);
    int pinned = before.values().iterator().next();
    Evacuator evacuator = new Evacuator(heap, graph, blocksOf(eden), to, marks);

    evacuator.pin(pinned);

    assertThat(evacuator.evacuate()).isTrue();
    for (BumpSpace space : List.of(old, eden, from)) {
      memory.forEachObject(
          space.start(),
          space.top(),
          object -> {
            if (!marks.isMarked(object)) {
              memory.makeGap(object, memory.next(object));
            }
          });
    }
    Map<Integer, Integer> addresses = graph.find(old, eden, to, from);
    assertThat(addresses.keySet()).isEqualTo(live);
    graph.assertIntactAt(addresses);
    assertThat(graph.find(to).keySet()).isSubsetOf(before.keySet());
    assertThat(marks.nextUnmarked(to.start(), to.limit())).isEqualTo(to.top());
    assertThat(graph.find(eden).values())
        .contains(pinned)
        .allMatch(object -> object == pinned || memory.sizeOf(object) > to.freeWords());
    assertThat(graph.survivors).isEqualTo(live.size());
    assertThat(graph.survivorWords).isEqualTo(graph.words(live));
  }

  @Test
  void severalWorkersCannotEmptyBlocks() {
    Evacuator evacuator = new Evacuator(heap, graph, blocksOf(eden), to, new MarkBitmap(heap));
    assertThatThrownBy(() -> evacuator.evacuate(new Workers(2, 0)))
        .hasMessageContaining("not blocks");
  }

  private boolean crosses(BlockSet blocks, int slot) {
    return memory.load(slot) != 0 && blocks.blockOf(slot) != blocks.blockOf(memory.load(slot));
  }

  private BlockSet blocksOf(BumpSpace... spaces) {
    BlockSet blocks = new BlockSet(heap, 7);
    for (BumpSpace space : spaces) {
      IntStream.range(blocks.blockOf(space.start()), blocks.blockOf(space.limit()))
          .forEach(blocks::add);
    }
    return blocks;
  }

  private void populate(int oldWords) {
    graph.fill(old, oldWords);
    graph.fill(eden, 2000);
    eden.release(Extent.start(eden.claim(48, 48)), eden.limit());
    graph.fill(from, 1024);
    graph.connect();
    graph.find(eden, from).forEach((index, object) -> memory.store(object, age(index)));
    cards.watch(eden.start());
  }

  private Evacuator evacuator(int threshold) {
    return new Evacuator(
        heap, graph, List.of(eden, from), to, new Promotion(old, threshold, cards));
  }

  private void assertAges(AgeTable ages, List<Integer> survivors) {
    int total = 0;
    for (int age = 1; age <= AgeTable.MAX_AGE; age++) {
      int wanted = age;
      int words =
          graph.words(survivors.stream().filter(index -> nextAge(index) == wanted).toList());
      if (words > 0) {
        assertThat(ages.lowestAgeExceeding(total)).isEqualTo(age);
        total += words;
        assertThat(ages.lowestAgeExceeding(total - 1)).isEqualTo(age);
      }
    }
    assertThat(ages.lowestAgeExceeding(total)).isEqualTo(16);
  }

  private void assertCardsHoldTheSlotsThatReferToSurvivors() {
    BitSet expected = new BitSet();
    memory.forEachObject(
        old.start(),
        old.top(),
        object ->
            memory.forEachSlot(object, slot -> expected.set(slot, to.contains(memory.load(slot)))));
    BitSet remembered = new BitSet();
    cards.drain(
        (window, mask) ->
            IntStream.range(0, 32).forEach(i -> remembered.set(window + i, (mask >>> i & 1) != 0)));
    assertThat(remembered).isEqualTo(expected);
  }

  private static int age(int index) {
    return index % 16;
  }

  private static int nextAge(int index) {
    return Math.min(age(index) + 1, 15);
  }
}
