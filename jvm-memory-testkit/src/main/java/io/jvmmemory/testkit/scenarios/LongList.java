package io.jvmmemory.testkit.scenarios;

import io.jvmmemory.Jvm;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.testkit.watchdog.Watch;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;

/** Finds a tracer that recurses, or a work list that drops what does not fit. */
final class LongList implements Scenario {
  private static final int LENGTH = 400_000;
  private static final int WIDTH = 20_000;

  @Override
  public String name() {
    return "a list of 400,000 nodes and an array of 20,000 lists";
  }

  @Override
  public int heapMegabytes() {
    return 48;
  }

  @Override
  public void play(Jvm.Builder builder, Watch watch) {
    try (Jvm jvm = builder.option(JvmOptions.STRESS_GC_INTERVAL, 0).build();
        HandleScope scope = jvm.newThread("main").openScope()) {
      NumberedLists lists = new NumberedLists(jvm);
      Handle deep = lists.newList(scope, 0, LENGTH);
      watch.progress();
      Handle wide = lists.newArray(scope, WIDTH);
      for (int i = 0; i < WIDTH; i++) {
        Handle list = lists.newList(scope, i, 2);
        wide.set(i, list);
        list.release();
      }
      watch.progress();
      jvm.heap().collectYoung();
      watch.progress();
      jvm.heap().collect();
      watch.progress();
      // Nodes that were wrongly freed look whole until their memory is used again.
      lists.newList(scope, LENGTH, WIDTH);
      lists.check(deep, 0, LENGTH);
      for (int i = 0; i < WIDTH; i++) {
        lists.check(wide.get(i), i, 2);
      }
    }
  }
}
