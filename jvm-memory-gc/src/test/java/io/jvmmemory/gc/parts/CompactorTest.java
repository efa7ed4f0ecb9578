package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares compaction with placing the live objects one by one. */
class CompactorTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void fillsEachSpaceInTurnAndInOrder(int threads) {
    for (int seed = 0; seed < 24; seed++) {
      BareHeap heap = new BareHeap(2048);
      BumpSpace[] spaces = {
        heap.bumpSpace(128, 384), heap.bumpSpace(640, 256), heap.bumpSpace(1024, 1024)
      };
      Graph graph = new Graph(heap, seed);
      for (BumpSpace space : spaces) {
        graph.fill(space, space.capacityWords());
      }
      graph.connect();
      MarkBitmap marks = new MarkBitmap(heap);
      try (Workers workers = new Workers(threads, 0)) {
        Marker marker = new Marker(heap, graph, marks);
        marker.markFromRoots(workers);
        int fixedEnd = spaces[0].keepDeadSpace(marks, seed % 3 * 30);

        new Compactor(heap, marks)
            .compact(graph, spaces[0], fixedEnd, List.of(spaces[1], spaces[2]), marker);

        assertThat(marker.cuts().repaySharing()).isEqualTo(threads > 1);
        assertPacked(graph, fixedEnd, spaces);
      }
    }
  }

  @Test
  void packsBlocksIntoWhatAnAllocatorGives() {
    for (int seed = 0; seed < 40; seed++) {
      BareHeap heap = new BareHeap(2048);
      Graph graph = new Graph(heap, seed);
      BumpSpace[] blocks = new BumpSpace[8];
      long[] sources = new long[blocks.length];
      for (int i = 0; i < blocks.length; i++) {
        blocks[i] = heap.bumpSpace(128 + 256 * i, 256);
        graph.fill(blocks[i], 256);
        sources[i] = Extent.of(blocks[i].start(), blocks[i].top());
        blocks[i].clear();
      }
      graph.connect();
      MarkBitmap marks = new MarkBitmap(heap);
      new Marker(heap, graph, marks).markFromRoots();

      new Compactor(heap, marks).compact(graph, sources, inTurn(blocks));

      assertPacked(graph, blocks[0].start(), blocks);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {128, 416})
  void refusesASourceThatIsOutOfOrderOrNotAligned(int start) {
    BareHeap heap = new BareHeap(2048);
    long[] sources = {Extent.of(256, 384), Extent.of(start, start + 32)};
    Compactor compactor = new Compactor(heap, new MarkBitmap(heap));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> compactor.compact(new Graph(heap, 1), sources, heap.bumpSpace(128, 256)))
        .withMessageContaining("multiples of 128 words, but one starts at " + start);
  }

  private static Allocator inTurn(BumpSpace[] blocks) {
    return new Allocator() {
      private int current;

      @Override
      public long claim(int minWords, int maxWords) {
        while (minWords > blocks[current].freeWords()) {
          current++;
        }
        return blocks[current].claim(minWords, maxWords);
      }

      @Override
      public void unclaim(int start, int end) {
        assertThat(start).isLessThan(end);
        blocks[current].unclaim(start, end);
      }
    };
  }

  @Test
  void compactsOneSpace() {
    BareHeap heap = new BareHeap(12288);
    BumpSpace space = heap.bumpSpace(128, 12288);
    Graph graph = new Graph(heap, 1);
    graph.fill(space, 1024);
    graph.fill(space, 11264);
    graph.connect();
    MarkBitmap marks = new MarkBitmap(heap);
    new Marker(heap, graph, marks).markFromRoots();

    new Compactor(heap, marks).compact(graph, space);

    assertPacked(graph, space.start(), space);
  }

  private static void assertPacked(Graph graph, int fixedEnd, BumpSpace... spaces) {
    Map<Integer, Integer> expected = new TreeMap<>();
    int target = 0;
    int next = fixedEnd;
    long moved = 0;
    for (int index : graph.stronglyReachable()) {
      Graph.Node node = graph.nodes.get(index);
      if (node.address() < fixedEnd) {
        expected.put(index, node.address());
        continue;
      }
      while (next + node.size() > spaces[target].limit()) {
        next = spaces[++target].start();
      }
      expected.put(index, next);
      moved += next == node.address() ? 0 : node.size();
      next += node.size();
    }
    assertThat(graph.find(spaces)).isEqualTo(expected);
    graph.assertIntactAt(expected);
    assertThat(graph.copiedWords).isEqualTo(moved);
  }
}
