package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.ReferenceKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Ephemerons, against a naive fixed point in the host and at lengths that only linear time allows.
 */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EphemeronsTest extends ReferenceFixture {
  private record Edge(int from, int to) {}

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void valueThatRefersToItsKeyDoesNotKeepIt(Setup setup) {
    start(setup);
    Handle key = newNode(1);
    Handle held = newNode(2);
    held.set(next, key);
    Handle ephemeron = references.newEphemeron(key, held, queue);
    held.release();
    age();
    assertThat(pathTo(2)).contains(List.of(".value"));
    assertThat(valueBehind(ephemeron)).isOne();

    key.release();
    assertThat(pathTo(2)).isEmpty();
    assertThat(heap.collect().survivors()).isEqualTo(2);
    assertThat(references.get(ephemeron)).isNull();
    assertThat(references.valueOf(ephemeron)).isNull();
    assertQueued(ephemeron);
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void oldEphemeronKeepsANewValueUnlessItIsCleared(Setup setup) {
    start(setup);
    Handle live = references.newEphemeron(newNode(1), null, queue);
    Handle cleared = references.newEphemeron(newNode(2), null, queue);
    references.clear(cleared);
    age();
    Handle young = newNode(3);
    references.setValue(live, young);
    references.setValue(cleared, young);
    assertThat(references.valueOf(cleared)).isNull();
    young.release();
    age();
    assertThat(references.valueOf(live).getInt(value)).isEqualTo(3);
    assertThat(references.valueOf(cleared)).isNull();
    assertQueued();
  }

  @ParameterizedTest
  @MethodSource(Setup.ALSO_STRESSED)
  void randomGraphsKeepWhatTheFixedPointKeeps(Setup setup) {
    int count = 40;
    for (int seed = 0; seed < 5; seed++) {
      start(setup);
      Random random = new Random(seed);
      List<Handle> nodes = new ArrayList<>(List.of(newNode(0)));
      List<Edge> edges = new ArrayList<>();
      Map<Edge, Handle> ephemerons = new LinkedHashMap<>();
      for (int i = 1; i < count; i++) {
        // Collections in between leave keys, values and ephemerons in different generations.
        if (random.nextInt(8) == 0) {
          heap.collectYoung();
        }
        nodes.add(newNode(i));
        int older = random.nextInt(i);
        Edge edge = random.nextInt(5) > 0 ? new Edge(older, i) : new Edge(i, older);
        edges.add(edge);
        ephemerons.put(
            edge, references.newEphemeron(nodes.get(edge.from()), nodes.get(edge.to()), null));
        if (random.nextInt(4) == 0) {
          int target = random.nextInt(i);
          nodes.get(i).set(next, nodes.get(target));
          edges.add(new Edge(i, target));
        }
      }
      nodes.subList(1, count).forEach(Handle::release);
      age();

      Set<Integer> alive = new HashSet<>(Set.of(0));
      for (int round = 0; round < count; round++) {
        edges.stream()
            .filter(edge -> alive.contains(edge.from()))
            .forEach(edge -> alive.add(edge.to()));
      }
      ephemerons.forEach(
          (edge, ephemeron) -> {
            Handle held = references.valueOf(ephemeron);
            assertThat(held == null ? -1 : held.getInt(value))
                .isEqualTo(alive.contains(edge.from()) ? edge.to() : -1);
          });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mark-sweep", "generational"})
  void longChainInRandomOrderLivesAndDiesWithItsFirstKey(String collector) {
    followChain(new Setup(collector, "default", ""), UnaryOperator.identity());
  }

  @Tag("acceptance")
  @ParameterizedTest
  @MethodSource(Setup.ALL)
  void longChainWorksInEverySetup(Setup setup) {
    followChain(setup, UnaryOperator.identity());
  }

  @Test
  void longChainMayPassThroughSoftReferences() {
    followChain(
        new Setup("mark-compact", "default", ""),
        key -> references.newReference(ReferenceKind.SOFT, key, null));
  }

  /** One pass over the ephemerons for each link would take billions of steps. */
  private void followChain(Setup setup, UnaryOperator<Handle> valueFor) {
    int length = 100_000;
    start(setup, "-Xmx48m");
    Handle table = newArray("[" + OBJECT, length);
    Handle first = newNode(0);
    List<Integer> order = new ArrayList<>(IntStream.range(0, length).boxed().toList());
    Collections.shuffle(order, new Random(1));
    try (HandleScope inner = main.openScope()) {
      references = inner.references();
      List<Handle> keys =
          Stream.concat(Stream.of(first), Stream.generate(() -> inner.allocate(node)).limit(length))
              .toList();
      keys.get(length).setInt(value, length);
      for (int i = 0; i < length; i++) {
        int link = order.get(i);
        table.set(
            i, references.newEphemeron(keys.get(link), valueFor.apply(keys.get(link + 1)), null));
      }
    }
    references = scope.references();
    heap.collectYoung();
    heap.collect();
    assertThat(references.valueOf(table.get(order.indexOf(length - 1)))).isNotNull();

    first.release();
    heap.collect();
    assertThat(IntStream.range(0, length).filter(i -> references.isCleared(table.get(i))).count())
        .isEqualTo(length);
  }
}
