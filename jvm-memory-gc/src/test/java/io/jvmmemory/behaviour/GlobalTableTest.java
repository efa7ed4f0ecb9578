package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.heap.Root;
import io.jvmmemory.thread.GlobalTable;
import io.jvmmemory.thread.JvmThread;
import io.jvmmemory.thread.RawAccess;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Tables of numbered global handles. */
class GlobalTableTest extends RuntimeFixture {
  private static final int COUNT = 300;

  @OnEveryCollector
  void strongEntriesKeepTheirObjectsAndWeakOnesFollowThem(String collector) {
    start(collector, "");
    GlobalTable strong = main.openGlobalTable();
    GlobalTable weak = main.openWeakGlobalTable();
    Map<Integer, Integer> kept = new HashMap<>();
    int[] watched = new int[COUNT];
    for (int i = 0; i < COUNT; i++) {
      long object = raw.allocate(node);
      raw.setInt(object, value, i);
      watched[i] = weak.add(object);
      int number = strong.add(object);
      if (i % 3 == 0) {
        kept.put(i, number);
      } else {
        strong.remove(number);
      }
    }

    heap.collectYoung();
    heap.collect();

    assertThat(kept.values()).allMatch(number -> number <= kept.size());
    for (int i = 0; i < COUNT; i++) {
      assertThat(weak.isCleared(watched[i])).isEqualTo(!kept.containsKey(i));
      assertThat(weak.get(watched[i]))
          .isEqualTo(kept.containsKey(i) ? strong.get(kept.get(i)) : RawAccess.NULL);
    }
    kept.forEach((i, number) -> assertThat(raw.getInt(strong.get(number), value)).isEqualTo(i));
  }

  @Test
  void aNumberWithNoEntryIsRefused() {
    GlobalTable table = main.openGlobalTable();
    int removed = table.add(raw.allocate(node));
    table.remove(removed);

    for (int number : new int[] {removed, removed + 1, -1, Integer.MAX_VALUE}) {
      assertThatThrownBy(() -> table.get(number))
          .isInstanceOf(ReleasedHandleException.class)
          .hasMessage("The global table has no entry " + number);
      assertThatThrownBy(() -> table.isCleared(number)).isInstanceOf(ReleasedHandleException.class);
      assertThatThrownBy(() -> table.remove(number)).isInstanceOf(ReleasedHandleException.class);
    }
    assertThat(table.add(raw.allocate(node))).isNotEqualTo(table.add(raw.allocate(node)));
  }

  @Test
  void nullAndStaleReferencesAreRefused() {
    GlobalTable table = main.openWeakGlobalTable();
    long stale = raw.allocate(node);
    heap.collect();

    assertThatThrownBy(() -> table.add(stale)).isInstanceOf(StaleReferenceException.class);
    assertThatThrownBy(() -> table.add(RawAccess.NULL)).isInstanceOf(NullPointerException.class);
  }

  @Test
  void closingATableOrItsThreadDropsItsRoots() {
    JvmThread other = jvm.newThread("other");
    GlobalTable ofMain = main.openGlobalTable();
    GlobalTable ofOther = other.openGlobalTable();
    int number = ofMain.add(raw.allocate(node));
    ofOther.add(other.raw().allocate(node));
    assertThat(heap.roots())
        .extracting(Root::kind)
        .containsExactly(Root.Kind.GLOBAL_HANDLE, Root.Kind.GLOBAL_HANDLE);

    ofMain.close();
    ofMain.close();
    assertThat(heap.roots()).hasSize(1);
    other.close();
    ofOther.close();

    assertThat(heap.roots()).isEmpty();
    assertThatThrownBy(() -> ofMain.get(number)).hasMessage("The global table is closed");
    assertThatThrownBy(() -> ofMain.add(raw.allocate(node)))
        .hasMessage("The global table is closed");
    assertThatThrownBy(other::openGlobalTable).hasMessage("Thread \"other\" is closed");
  }

  @Test
  void inASharedRuntimeATableIsUsedInsideItsThread() {
    start(Jvm.builder().flags("-Xmx2m").shared());
    GlobalTable table = main.openGlobalTable();
    int number;
    try (JvmThread.Entry entry = main.enter()) {
      number = table.add(raw.allocate(node));
    }

    assertThatThrownBy(() -> table.remove(number)).hasMessageContaining("inside enter()");
    table.close();
    assertThat(heap.roots()).isEmpty();
  }
}
