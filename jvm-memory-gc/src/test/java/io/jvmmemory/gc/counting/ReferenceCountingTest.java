package io.jvmmemory.gc.counting;

import static io.jvmmemory.gc.Script.KB;
import static io.jvmmemory.gc.Script.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.gc.Script;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.ReferenceKind;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReferenceCountingTest {
  private static final int NODE_BYTES = 24;

  private static Jvm.Builder builder(String flags) {
    return Jvm.builder().collector("reference-counting").flags("-Xmx4m -XX:-UseTLAB " + flags);
  }

  private static Script script(String flags) {
    return new Script(builder(flags));
  }

  /** Returns one of two objects that refer to each other. */
  private static Handle pair(Script script) {
    Handle first = script.references(2);
    Handle second = script.references(2);
    first.set(0, second);
    second.set(0, first);
    second.release();
    return first;
  }

  private static Handle list(Script script, int length) {
    Handle head = script.references(2);
    for (int i = 1; i < length; i++) {
      Handle next = head;
      head = script.references(2);
      head.set(0, next);
      next.release();
    }
    return head;
  }

  @Test
  void twoObjectsThatReferToEachOtherLeakWithoutCycleCollection() {
    assertThat(builder("-XX:-CollectCycles").configuration().capabilities())
        .doesNotContain(Capability.COMPLETE);
    try (Script script = script("-XX:-CollectCycles")) {
      pair(script).release();
      list(script, 3).release();

      assertThat(script.gc().freedBytes()).isEqualTo(3 * NODE_BYTES);
      assertThat(script.usage("heap").usedBytes()).isEqualTo(2 * NODE_BYTES);
    }
  }

  @Test
  void onlyTrialDeletionFreesACycle() {
    assertThat(builder("").configuration().capabilities()).contains(Capability.COMPLETE);
    try (Script script = script("")) {
      Handle holder = list(script, 2);
      Handle cycle = pair(script);
      holder.get(0).set(1, cycle);
      cycle.release();
      pair(script).release();

      assertThat(script.heap().collectYoung().freedBytes()).isZero();
      assertThat(script.gc().freedBytes()).isEqualTo(2 * NODE_BYTES);
    }
  }

  @Test
  void aCycleWhoseHolderDiedByCountsIsFoundLater() {
    try (Script script = script("")) {
      Handle holder = script.references(2);
      Handle cycle = pair(script);
      holder.set(0, cycle);
      cycle.release();
      script.gc();
      holder.release();

      assertThat(script.heap().collectYoung().freedBytes()).isEqualTo(NODE_BYTES);
      assertThat(script.gc().freedBytes()).isEqualTo(2 * NODE_BYTES);
    }
  }

  @Test
  void anOrdinaryCollectionFreesOldObjectsAndCountsOnlyNewSurvivors() {
    try (Script script = script("")) {
      list(script, 100);
      Handle holder = script.references(2);
      Handle doomed = list(script, 50_000);
      holder.set(0, doomed);
      doomed.release();
      script.gc();
      holder.set(0, script.references(2));

      CollectionEvent event = script.heap().collectYoung();

      assertThat(event.kind()).isEqualTo(CollectionKind.MIXED);
      assertThat(event.freedBytes()).isEqualTo(50_000 * NODE_BYTES);
      assertThat(event.survivors()).isEqualTo(1);
      assertThat(event.survivorBytes()).isEqualTo(NODE_BYTES);
    }
  }

  @Test
  void objectsFreedAtDifferentTimesCoalesce() {
    try (Script script = script("")) {
      List<Handle> arrays = script.keep(41, 8);
      long first = arrays.get(0).address();
      for (int phase : new int[] {1, 3, 0, 2}) {
        for (int i = phase; i < 40; i += 4) {
          arrays.get(i).release();
        }
        assertThat(script.heap().collectYoung().freedBytes()).isEqualTo(10 * NODE_BYTES);
      }

      assertThat(script.object(40 * NODE_BYTES).address()).isEqualTo(first);
      assertThat(script.usage("heap").fragmentation()).isZero();
    }
  }

  @Test
  void collectionsComeAtTheIntervalAndAreNotFull() {
    try (Script script = script("-XX:CountingInterval=100k")) {
      script.keep(2, MB);
      long before = script.heap().statistics().collections();
      script.discard(1000, KB - 16);

      assertThat(script.heap().statistics().collections() - before).isEqualTo(10);
      assertThat(script.heap().statistics().fullCollections()).isZero();
    }
  }

  @Test
  void manyRootsLengthenTheInterval() {
    try (Script script = script("-XX:CountingInterval=1k")) {
      script.keep(1599, 0);
      script.gc();
      long before = script.heap().statistics().collections();
      script.discard(1001, KB - 16);

      assertThat(script.heap().statistics().collections() - before).isEqualTo(10);
    }
  }

  @Test
  void cyclesAreCollectedBeforeTheyFillTheHeap() {
    try (Script script = script("-XX:CountingInterval=100k")) {
      while (script.heap().statistics().fullCollections() == 0) {
        pair(script).release();
      }

      assertThat(script.heap().statistics().allocatedBytes())
          .isBetween(3L * MB, 3L * MB + 200 * KB);
      assertThat(script.usage("heap").usedBytes()).isLessThan(KB);
    }
  }

  @Test
  void aWeakReferenceCountsUntilAFullCollectionClearsIt() {
    try (Script script = script("")) {
      Handle referent = script.references(2);
      Handle weak = script.referenceObjects().newReference(ReferenceKind.WEAK, referent, null);
      script.gc();
      referent.release();

      assertThat(script.heap().collectYoung().freedBytes()).isZero();
      assertThat(script.gc().freedBytes()).isEqualTo(NODE_BYTES);
      assertThat(script.referenceObjects().isCleared(weak)).isTrue();
    }
  }
}
