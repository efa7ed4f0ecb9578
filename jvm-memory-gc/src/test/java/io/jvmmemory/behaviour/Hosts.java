package io.jvmmemory.behaviour;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs tasks on host threads of their own. They are daemons, so a hang fails only its test. */
final class Hosts {
  private Hosts() {}

  static <T> Future<T> start(Callable<T> task) {
    FutureTask<T> future = new FutureTask<>(task);
    Thread thread = new Thread(future);
    thread.setDaemon(true);
    thread.start();
    return future;
  }

  /** Runs {@code count} tasks at once, and returns their results in order. */
  static <T> List<T> run(int count, IntFunction<T> task) throws Exception {
    CyclicBarrier ready = new CyclicBarrier(count);
    List<Future<T>> futures =
        IntStream.range(0, count)
            .mapToObj(
                number ->
                    start(
                        () -> {
                          ready.await();
                          return task.apply(number);
                        }))
            .toList();
    List<T> results = new ArrayList<>();
    for (Future<T> future : futures) {
      results.add(future.get());
    }
    return results;
  }
}
