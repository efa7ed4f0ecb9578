package io.jvmmemory.testkit.scenarios;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.testkit.snapshot.StandardInvariant;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.testkit.watchdog.Watch;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.function.Function;

/** Finds a mark epoch, an age or a counter that wraps at 8 or 9 bits. */
final class ManyCollections implements Scenario {
  private static final int ROUNDS = 520;
  private static final int KEPT = 4;
  private static final int LENGTH = 3;

  @Override
  public String name() {
    return "more than 512 collections of each kind";
  }

  @Override
  public int heapMegabytes() {
    return 2;
  }

  @Override
  public void play(Jvm.Builder builder, Watch watch) {
    builder.option(JvmOptions.VERIFY_AFTER_GC, true);
    repeat(builder, watch, Heap::collect);
    repeat(builder, watch, Heap::collectYoung);
  }

  /**
   * Every collection meets new objects, old ones and garbage, since any may be the one that wraps.
   */
  private static void repeat(
      Jvm.Builder builder, Watch watch, Function<Heap, CollectionEvent> collection) {
    try (Jvm jvm = builder.build();
        HandleScope scope = jvm.newThread("main").openScope()) {
      boolean complete = jvm.configuration().capabilities().contains(Capability.COMPLETE);
      NumberedLists lists = new NumberedLists(jvm);
      Handle ring = lists.newArray(scope, KEPT);
      for (int round = 0; round < ROUNDS; round++) {
        watch.progress();
        Handle list = lists.newList(scope, round, LENGTH);
        ring.set(round % KEPT, list);
        list.release();
        Handle garbage = lists.newList(scope, 0, 1);
        try (GlobalHandle weak = garbage.newWeakGlobal()) {
          garbage.release();
          if (collection.apply(jvm.heap()).kind() == CollectionKind.FULL
              && complete
              && !weak.isCleared()) {
            throw new Violation(
                StandardInvariant.COMPLETENESS.name(),
                "garbage survived collection " + jvm.heap().statistics().collections());
          }
        }
        for (int made = Math.max(0, round - KEPT + 1); made <= round; made++) {
          lists.check(ring.get(made % KEPT), made, LENGTH);
        }
      }
    }
  }
}
