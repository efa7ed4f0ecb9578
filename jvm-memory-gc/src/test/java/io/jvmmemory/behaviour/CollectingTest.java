package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.thread.Frame;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CollectingTest extends RuntimeFixture {
  @OnEveryCollector
  void aListOf400000NodesIsTracedWithoutRecursion(String collector) {
    start(collector, "-Xmx32m");
    int length = 400_000;
    Frame frame = listHolder();
    for (int i = 0; i < length; i++) {
      prepend(frame, i);
    }

    heap.collectYoung();
    assertThat(heap.collect().survivors()).isGreaterThanOrEqualTo(length);

    assertThat(checkedLength(frame)).isEqualTo(length);
  }

  @OnEveryCollector
  void aFullHeapThrowsAfterAFullCollectionAndRecovers(String collector) {
    start(collector, "");
    Frame frame = listHolder();

    int first = fill(frame);

    assertThat(events.get(events.size() - 1).kind()).isEqualTo(CollectionKind.FULL);
    assertThat((long) first * node.instanceBytes())
        .isGreaterThan(collector.equals("copying") ? 1_000_000 : 1_900_000);

    frame.setHandle(0, null);

    assertThat(fill(frame)).isGreaterThan(first * 95 / 100);
  }

  @Test
  void garbageFirstFillsItsLastRegionWithoutCollectingForEachObject() {
    start("garbage-first", "-XX:G1HeapRegionSize=256k");

    assertThat(fullCollectionsUntilALeakFillsTheHeap()).isLessThan(40);
  }

  @OnEveryCollector
  void aLeakAmongGarbageSoonRunsOutOfMemory(String collector) {
    start(collector, "");

    // Evacuation takes a few collections for each halving.
    assertThat(fullCollectionsUntilALeakFillsTheHeap()).isLessThan(120);
  }

  /** Half of what is allocated is garbage, so each compaction halves the room. */
  private long fullCollectionsUntilALeakFillsTheHeap() {
    Frame frame = listHolder();

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 100_000; i++) {
                prepend(frame, i);
                raw.allocate(node);
              }
            })
        .isInstanceOf(JvmOutOfMemoryException.class);

    return heap.statistics().fullCollections();
  }

  @OnEveryCollector
  void thePeakIsTheHighestUsageAfterAnyAllocation(String collector) {
    start(collector, "");
    Handle kept = newArray("[[B", 50);
    long highest = 0;

    for (int i = 0; i < 1500; i++) {
      Handle array = newArray("[B", i * 37 % 9000);
      kept.set(i * 7 % 50, array);
      array.release();
      highest = Math.max(highest, heap.totalUsage().usedBytes());
      assertThat(heap.statistics().peakUsedBytes()).isEqualTo(highest);
    }

    long used = usedBytes();
    CollectionEvent last = heap.collect();
    assertThat(last.usedBytesBefore()).isLessThanOrEqualTo(used);
    assertThat(last.usedBytesAfter()).isEqualTo(usedBytes()).isLessThan(highest);
    assertThat(heap.statistics().peakUsedBytes()).isEqualTo(highest);
  }

  @OnEveryCollector
  void anImpossibleArrayGetsHotSpotsMessage(String collector) {
    start(collector, "");

    assertThatThrownBy(() -> newArray("[J", Integer.MAX_VALUE - 8))
        .isInstanceOf(JvmOutOfMemoryException.class)
        .hasMessage("Java heap space");
    assertThatThrownBy(() -> newArray("[B", Integer.MAX_VALUE))
        .isInstanceOf(JvmOutOfMemoryException.class)
        .hasMessage("Requested array size exceeds VM limit");
    assertThat(newNode(1).getInt(value)).isEqualTo(1);
  }

  @OnEveryCollector
  void stressCollectsAtEveryNthSafepoint(String collector) {
    start(collector, "-XX:StressGCInterval=5");
    Frame frame = listHolder();
    events.clear();

    for (int i = 0; i < 50; i++) {
      prepend(frame, i);
      main.poll();
    }

    assertThat(events)
        .hasSize(20)
        .extracting(CollectionEvent::cause)
        .containsOnly(CollectionCause.STRESS);
    assertThat(checkedLength(frame)).isEqualTo(50);
  }

  @OnEveryCollector
  void theSameCallsGiveTheSameAddressesHashesAndCollections(String collector) {
    List<Object> first = history(collector);

    assertThat(events).hasSizeGreaterThan(2);
    assertThat(history(collector)).isEqualTo(first);
  }

  @Test
  void anObjectIsPromotedAtTheTenuringThreshold() {
    start("generational", "-XX:MaxTenuringThreshold=2");
    Handle object = newNode(1);
    List<String> spaces = new ArrayList<>();

    for (int i = 0; i < 3; i++) {
      assertThat(heap.collectYoung().kind()).isEqualTo(CollectionKind.YOUNG);
      spaces.add(heap.inspect(object).space());
    }

    assertThat(spaces.subList(0, 2)).containsExactlyInAnyOrder("survivor-0", "survivor-1");
    assertThat(spaces.get(2)).isEqualTo("old");
    assertThat(events.get(2).promotedBytes()).isGreaterThanOrEqualTo(object.sizeBytes());
  }

  @Test
  void aLargeObjectIsPretenured() {
    start("generational", "-XX:PretenureSizeThreshold=100k");

    assertThat(heap.inspect(newArray("[B", 90_000)).space()).isEqualTo("eden");
    assertThat(heap.inspect(newArray("[B", 110_000)).space()).isEqualTo("old");
  }

  private List<Object> history(String collector) {
    start(collector, "");
    List<Object> history = new ArrayList<>();
    Handle kept = newArray("[" + OBJECT, 50);
    List<RawAccess> threads = List.of(raw, jvm.newThread("other").raw());
    for (int i = 0; i < 2000; i++) {
      Handle array = scope.wrap(threads.get(i % 2).allocateArray(load("[J"), i % 1000));
      kept.set(i * 7 % 50, array);
      history.add(array.address());
      history.add(array.identityHash());
      array.release();
    }
    events.forEach(event -> history.add(event.toString()));
    return history;
  }

  private Frame listHolder() {
    return stack.push(method("(LNode;)V", 1, 0));
  }

  private void prepend(Frame frame, int number) {
    long head = raw.allocate(node);
    raw.setInt(head, value, number);
    raw.setReference(head, next, frame.getReference(0));
    frame.setReference(0, head);
  }

  private int fill(Frame frame) {
    assertThatExceptionOfType(JvmOutOfMemoryException.class)
        .isThrownBy(() -> IntStream.range(0, 100_000).forEach(i -> prepend(frame, i)))
        .withMessage("Java heap space")
        .matches(e -> e.area() == JvmOutOfMemoryException.Area.HEAP);
    return checkedLength(frame);
  }

  /** Returns the length of a list whose values must count down to 0. */
  private int checkedLength(Frame frame) {
    IntStream.Builder values = IntStream.builder();
    for (long at = frame.getReference(0); at != RawAccess.NULL; at = raw.getReference(at, next)) {
      values.add(raw.getInt(at, value));
    }
    int[] found = values.build().toArray();
    assertThat(
            IntStream.range(0, found.length)
                .filter(i -> found[i] != found.length - 1 - i)
                .findFirst())
        .isEmpty();
    return found.length;
  }
}
