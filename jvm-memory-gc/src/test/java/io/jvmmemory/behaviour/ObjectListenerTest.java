package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.HeapObject;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.heap.ObjectRecord;
import io.jvmmemory.thread.Handle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ObjectListenerTest extends RuntimeFixture {
  /** The heap as the events alone describe it. */
  private static final class Shadow implements ObjectListener {
    final Map<Long, ObjectRecord> objects = new HashMap<>();
    long allocatedBytes;

    @Override
    public void allocated(ObjectRecord object) {
      assertThat(objects.put(object.id(), object)).isNull();
      allocatedBytes += object.sizeBytes();
    }

    @Override
    public void moved(ObjectRecord object, long fromAddress) {
      assertThat(objects.put(object.id(), object).address())
          .isEqualTo(fromAddress)
          .isNotEqualTo(object.address());
    }

    @Override
    public void died(ObjectRecord object) {
      assertThat(objects.remove(object.id())).isEqualTo(object);
    }
  }

  private void churn() {
    Random random = new Random(1);
    Handle kept = newArray("[Ljava.lang.Object;", 500);
    for (int i = 0; i < 20_000; i++) {
      Handle object = i % 2 == 0 ? newNode(i) : newArray("[B", random.nextInt(600));
      kept.set(random.nextInt(500), object);
      object.release();
    }
  }

  @OnEveryCollector
  void theEventsDescribeTheHeap(String collector) {
    start(collector, "");
    Shadow shadow = new Shadow();
    heap.addObjectListener(shadow);
    churn();
    heap.collect();

    assertThat(shadow.allocatedBytes).isEqualTo(heap.statistics().allocatedBytes());
    assertThat(shadow.objects.values())
        .map(object -> List.of(object.address(), object.type(), object.sizeBytes()))
        .hasSize(501)
        .containsExactlyInAnyOrderElementsOf(
            objects().stream().map(ObjectListenerTest::describe).toList());
  }

  private static List<Object> describe(HeapObject object) {
    return List.of(object.address(), object.type(), object.sizeBytes());
  }

  @OnEveryCollector
  void listeningChangesNoCollection(String collector) {
    start(collector, "-XX:ParallelGCThreads=1");
    churn();
    List<String> unheard = events.stream().map(CollectionEvent::toString).toList();
    start(collector, "-XX:ParallelGCThreads=1");
    heap.addObjectListener(new Shadow());
    churn();

    assertThat(events).map(CollectionEvent::toString).isNotEmpty().isEqualTo(unheard);
  }

  @Test
  void aListenerHearsOnlyOfObjectsFromItsOwnTime() {
    Shadow early = new Shadow();
    Shadow late = new Shadow();
    newNode(0);
    heap.addObjectListener(early);
    newNode(1);
    heap.addObjectListener(late);
    newNode(2);
    heap.collect();
    heap.removeObjectListener(early);
    newNode(3);

    assertThat(early.objects.keySet()).containsExactly(0L, 1L);
    assertThat(late.objects.keySet()).containsExactly(1L, 2L);
  }

  @Test
  void aListenerThatUsesTheRuntimeBreaksIt() {
    heap.addObjectListener(
        new ObjectListener() {
          @Override
          public void allocated(ObjectRecord object) {
            heap.collect();
          }
        });

    assertThatThrownBy(() -> newNode(0))
        .isInstanceOf(BrokenJvmException.class)
        .hasRootCauseMessage("An object listener cannot use the runtime");
  }

  @Test
  void statisticsCountMarkingAgesAndBarrierHits() {
    Handle old = newNode(0);
    heap.collect();
    newNode(1).set(next, old);
    heap.collectYoung();
    old.set(next, newArray("[LNode;", 1).get(0));
    CollectionEvent second = heap.collectYoung();

    assertThat(second.bytesByAge()).containsExactly(0L, 24L, 24L);
    assertThat(heap.statistics().markedBytes()).isEqualTo(24 + 24 + 48);
    assertThat(heap.statistics().barrierHits()).isEqualTo(1);
    assertThat(second.uptime()).isGreaterThan(events.get(0).uptime());
  }
}
