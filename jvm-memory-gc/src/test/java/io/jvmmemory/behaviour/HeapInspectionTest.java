package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.Root;
import io.jvmmemory.heap.RootPath;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapInspectionTest extends RuntimeFixture {
  @OnEveryCollector
  void garbageIsCountedAndWalkedUntilItIsCollected(String collector) {
    start(collector, "");
    long before = usedBytes();
    long allocated = heap.statistics().allocatedBytes();
    newNode(1);
    newNode(2).release();

    assertThat(usedBytes()).isEqualTo(before + 48);
    assertThat(nodeValues()).containsExactlyInAnyOrder(1, 2);

    CollectionEvent event = heap.collect();

    assertThat(event.freedBytes()).isEqualTo(24);
    assertThat(event.survivorBytes()).isEqualTo(before + 24);
    assertThat(event.after()).isEqualTo(heap.usage());
    assertThat(nodeValues()).containsExactly(1);
    assertThat(heap.statistics().allocatedBytes()).isEqualTo(allocated + 48);
    assertThat(heap.statistics().fullCollections()).isEqualTo(1);
  }

  @OnEveryCollector
  void lookingChangesNothing(String collector) {
    start(collector, "");
    long first = newNode(1).raw();
    long address = scope.wrap(first).address();
    List<SpaceUsage> usage = heap.usage();

    objects().forEach(heap::pathFromRoot);

    assertThat(heap.usage()).isEqualTo(usage);
    assertThat(raw.getInt(first, value)).isEqualTo(1);
    assertThat(newNode(2).address()).isEqualTo(address + node.instanceBytes());
  }

  @Test
  void spacesComeYoungestFirstAndAreWalkedInAddressOrder() {
    IntStream.range(0, 5).forEach(this::newNode);
    List<HeapObject> eden = new ArrayList<>();

    heap.forEachObject("eden", eden::add);

    assertThat(heap.usage())
        .extracting(SpaceUsage::name)
        .containsExactly("eden", "survivor-0", "survivor-1", "old");
    assertThat(eden)
        .hasSizeGreaterThanOrEqualTo(5)
        .isSortedAccordingTo(Comparator.comparingLong(HeapObject::address));
    assertThatThrownBy(() -> heap.forEachObject("attic", eden::add))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("attic");
  }

  @ParameterizedTest
  @CsvSource({"mark-sweep, true", "mark-compact, false"})
  void onlySweepingLeavesHoles(String collector, boolean holes) {
    start(collector, "-XX:-UseTLAB");
    List<Handle> blocks = Stream.generate(() -> newArray("[B", 10_000)).limit(200).toList();
    IntStream.range(0, 100).forEach(i -> blocks.get(2 * i).release());

    heap.collect();

    assertThat(heap.usage().get(0).fragmentation() > 0.8).isEqualTo(holes);

    IntStream.range(0, 100).forEach(i -> blocks.get(2 * i + 1).release());
    heap.collect();

    assertThat(heap.usage().get(0).fragmentation()).isZero();
    assertThat(newArray("[B", 2_000_000).length()).isEqualTo(2_000_000);
  }

  @Test
  void thePathFromARootIsAShortestOne() {
    Handle array = newArray("[LNode;", 4);
    Handle far = newNode(1);
    Handle near = newNode(2);
    Handle target = newNode(3);
    far.set(next, near);
    near.set(next, target);
    array.set(0, far);
    array.set(3, near);
    HeapObject view = heap.inspect(target);
    GlobalHandle root = array.newGlobal();
    scope.close();

    RootPath path = heap.pathFromRoot(view).orElseThrow();

    assertThat(path.root().kind()).isEqualTo(Root.Kind.GLOBAL_HANDLE);
    assertThat(path.steps()).extracting(RootPath.Step::slot).containsExactly("[3]", ".next");
    assertThat(path.steps().get(1).object()).isEqualTo(view);

    root.close();

    assertThat(heap.pathFromRoot(view)).isEmpty();
  }

  @Test
  void aRootSaysWhatHoldsIt() {
    Handle held = newNode(1);
    stack.push(method("()V", 1, 0)).setHandle(0, held);
    held.newWeakGlobal();

    List<Root> roots =
        heap.roots().stream().filter(root -> root.object().type().equals(node)).toList();

    assertThat(roots)
        .extracting(Root::kind)
        .containsExactlyInAnyOrder(Root.Kind.FRAME, Root.Kind.HANDLE);
    assertThat(roots).allSatisfy(root -> assertThat(root.description()).contains("main"));
  }

  @Test
  void aListenerHearsTheStartThePhasesAndTheEnd() {
    start("mark-compact", "");
    List<String> heard = new ArrayList<>();
    CollectionListener listener =
        new CollectionListener() {
          @Override
          public void collectionStarted(CollectionKind kind, CollectionCause cause) {
            heard.add(kind + " " + cause + " " + nodeValues());
          }

          @Override
          public void phaseStarted(String phase) {
            heard.add(phase);
          }

          @Override
          public void collectionFinished(CollectionEvent event) {
            heard.add(event.id() + " " + nodeValues());
          }
        };
    newNode(1).release();
    newNode(2);
    heap.addListener(listener);

    CollectionEvent first = heap.collect();
    heap.removeListener(listener);
    CollectionEvent second = heap.collect();

    assertThat(heard)
        .startsWith("FULL EXPLICIT [1, 2]")
        .containsOnlyOnce("mark", "compact")
        .containsSubsequence("mark", "compact")
        .endsWith("0 [2]");
    assertThat(events).containsExactly(first, second);
  }

  @Test
  void aListenerThatThrowsBreaksTheRuntime() {
    RuntimeException failure = new UnsupportedOperationException("no");
    Handle handle = newNode(1);
    heap.addListener(
        event -> {
          throw failure;
        });

    assertThatThrownBy(heap::collect).isInstanceOf(BrokenJvmException.class).hasCause(failure);
    assertThatThrownBy(() -> scope.allocate(node)).isInstanceOf(BrokenJvmException.class);
    assertThatThrownBy(() -> handle.getInt(value)).isInstanceOf(BrokenJvmException.class);
    assertThatThrownBy(heap::usage).isInstanceOf(BrokenJvmException.class);
  }

  @Test
  void aListenerMayNotAllocate() {
    heap.addListener(event -> raw.allocate(node));

    assertThatThrownBy(heap::collect)
        .isInstanceOf(BrokenJvmException.class)
        .hasCauseInstanceOf(IllegalStateException.class);
  }

  @Test
  void aVisitorMayNotAllocateOrCollect() {
    newNode(1);

    assertThatThrownBy(() -> heap.forEachObject("eden", object -> raw.allocate(node)))
        .isInstanceOf(IllegalStateException.class);
    assertThatThrownBy(() -> heap.forEachObject("eden", object -> heap.collect()))
        .isInstanceOf(IllegalStateException.class);

    newNode(2);
    assertThat(nodeValues()).containsExactly(1, 2);
  }
}
