package io.jvmmemory.testkit.scenarios;

import io.jvmmemory.Jvm;
import io.jvmmemory.testkit.snapshot.Violation;
import io.jvmmemory.testkit.watchdog.Watch;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.util.List;
import java.util.stream.Stream;

/** Finds a remembered set or a log that keeps entries which a full collection has made useless. */
final class BoundedSideTables implements Scenario {
  private static final String RULE = "BOUNDED_SIDE_TABLES";
  private static final int HOLDERS = 128;
  private static final int WARM_UP_ROUNDS = 40;
  private static final int ROUNDS = 200;

  @Override
  public String name() {
    return "side tables stay bounded over stores and full collections";
  }

  @Override
  public int heapMegabytes() {
    return 2;
  }

  @Override
  public void play(Jvm.Builder builder, Watch watch) {
    try (Jvm jvm = builder.build();
        HandleScope scope = jvm.newThread("main").openScope()) {
      NumberedLists lists = new NumberedLists(jvm);
      List<Handle> holders =
          Stream.generate(() -> lists.newList(scope, 0, 1)).limit(HOLDERS).toList();
      long settled = 0;
      for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
        watch.progress();
        Handle young = lists.newList(scope, 1, 1);
        holders.forEach(holder -> lists.setNext(holder, young));
        young.release();
        if (round < -WARM_UP_ROUNDS / 2) {
          // Ages the holders, where a full collection would not promote them.
          jvm.heap().collectYoung();
        } else {
          jvm.heap().collect();
        }
        if (round < 0) {
          settled = Math.max(settled, jvm.heap().statistics().sideTableBytes());
        }
      }
      // An entry that leaks takes at least four bytes a store.
      long bytes = jvm.heap().statistics().sideTableBytes();
      if (bytes - settled > HOLDERS * ROUNDS) {
        throw new Violation(
            RULE,
            "side tables grew from "
                + settled
                + " to "
                + bytes
                + " bytes over "
                + ROUNDS
                + " rounds of "
                + HOLDERS
                + " stores and a full collection, while the live objects stayed the same. A table counts until it is resized to 0, so create a part such as a Compactor only once");
      }
      holders.forEach(holder -> lists.check(holder, 0, 2));
    }
  }
}
