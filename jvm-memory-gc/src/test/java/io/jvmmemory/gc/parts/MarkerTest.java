package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkerTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void marksEveryWordOfWhatIsStronglyReachable(int threads) {
    BareHeap heap = new BareHeap(8192);
    BumpSpace space = heap.bumpSpace(128, 8192);
    MarkBitmap marks = new MarkBitmap(heap);
    Graph graph = new Graph(heap, 1);
    graph.fill(space, 8192);
    graph.connect();
    long tablesAtStart = heap.sideTableBytes;

    try (Workers workers = new Workers(threads, 0)) {
      new Marker(heap, graph, marks).markFromRoots(workers);
    }

    assertThat(graph.discoverers.size() > 1).isEqualTo(threads > 1);

    Set<Integer> live = graph.stronglyReachable();
    Map<Integer, Integer> addresses = graph.find(space);
    addresses.forEach(
        (index, object) -> {
          int end = object + graph.nodes.get(index).size();
          assertThat(
                  live.contains(index)
                      ? marks.nextUnmarked(object, end)
                      : marks.nextMarked(object, end))
              .isEqualTo(end);
        });
    addresses.keySet().retainAll(live);
    graph.assertIntactAt(addresses);
    assertThat(graph.survivors).isEqualTo(live.size());
    assertThat(graph.survivorWords).isEqualTo(graph.words(live));
    assertThat(heap.sideTableBytes).isEqualTo(tablesAtStart);
  }
}
