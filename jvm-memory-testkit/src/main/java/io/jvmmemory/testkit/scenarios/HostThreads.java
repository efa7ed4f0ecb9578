package io.jvmmemory.testkit.scenarios;

import com.google.common.base.Throwables;
import io.jvmmemory.Jvm;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.testkit.watchdog.Watch;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;

/** Has host threads allocate, store into one array and collect, all at once. */
final class HostThreads implements Scenario {
  private static final int THREADS = 3;
  private static final int SLOTS_EACH = 16;
  private static final int ROUNDS = 2000;
  private static final int LENGTH = 4;

  @Override
  public String name() {
    return "several host threads in a shared runtime";
  }

  @Override
  public int heapMegabytes() {
    return 8;
  }

  @Override
  public void play(Jvm.Builder builder, Watch watch) {
    try (Jvm jvm = builder.shared().option(JvmOptions.VERIFY_AFTER_GC, true).build();
        HandleScope scope = jvm.newThread("main").openScope()) {
      NumberedLists lists = new NumberedLists(jvm);
      GlobalHandle table = lists.newArray(scope, THREADS * SLOTS_EACH).newGlobal();
      jvm.heap().collect();
      CompletableFuture.allOf(
              IntStream.range(0, THREADS)
                  .mapToObj(
                      number ->
                          CompletableFuture.runAsync(
                              () -> work(jvm, lists, table, number, watch),
                              body -> watch.newThread(body).start()))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw e;
    }
  }

  /** The slots of the threads alternate, so that they share cards and bitmap words. */
  private static void work(
      Jvm jvm, NumberedLists lists, GlobalHandle shared, int number, Watch watch) {
    try (JvmThread thread = jvm.newThread("worker-" + number);
        HandleScope scope = thread.openScope()) {
      Handle table = Objects.requireNonNull(scope.resolve(shared));
      for (int round = 0; round < ROUNDS; round++) {
        watch.progress();
        int slot = round % SLOTS_EACH * THREADS + number;
        if (round >= SLOTS_EACH) {
          lists.check(table.get(slot), (round - SLOTS_EACH) * THREADS + number, LENGTH);
        }
        Handle list = lists.newList(scope, round * THREADS + number, LENGTH);
        table.set(slot, list);
        list.release();
        if (round % 1000 == 999) {
          jvm.heap().collect();
        } else if (round % 200 == 199) {
          jvm.heap().collectYoung();
        }
      }
    }
  }
}
