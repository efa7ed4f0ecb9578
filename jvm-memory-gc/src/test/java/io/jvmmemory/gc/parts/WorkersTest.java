package io.jvmmemory.gc.parts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 24})
  void everyWorkerRunsEveryTaskOnAThreadOfItsOwnUntilClosed(int count) {
    Thread[] threads = new Thread[count];
    int[] runs = new int[count];
    Workers workers = new Workers(count, 0);
    for (int round = 0; round < 20; round++) {
      workers.run(
          worker -> {
            threads[worker] = Thread.currentThread();
            runs[worker]++;
          });
    }
    List<Thread> helpers = List.of(threads).subList(1, count);

    assertThat(runs).containsOnly(20);
    assertThat(threads).doesNotHaveDuplicates().startsWith(Thread.currentThread());
    assertThat(helpers).allMatch(Thread::isDaemon).allMatch(Thread::isAlive);

    Thread.currentThread().interrupt();
    workers.close();

    assertThat(Thread.interrupted()).isTrue();
    assertThat(helpers).noneMatch(Thread::isAlive);
    assertThatThrownBy(() -> workers.run(worker -> {})).hasMessageContaining("closed");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aFailureReachesTheCallerAndReleasesThoseWhoWait(int failing) {
    try (Workers workers = new Workers(4, 0)) {
      Error error = new OutOfMemoryError("work list");
      AtomicInteger returned = new AtomicInteger();

      assertThatThrownBy(
              () ->
                  workers.run(
                      worker -> {
                        if (worker == failing) {
                          throw error;
                        }
                        if (worker == 1) {
                          workers.poll(() -> false);
                        } else {
                          workers.await(() -> false);
                        }
                        returned.incrementAndGet();
                      }))
          .isSameAs(error);

      assertThat(returned).hasValue(0);
      workers.run(worker -> returned.incrementAndGet());
      assertThat(returned).hasValue(4);
    }
  }

  @Test
  void aWorkerThatWaitsLongSleeps() {
    try (Workers workers = new Workers(2, 0)) {
      Thread caller = Thread.currentThread();
      AtomicIntegerArray seenAsleep = new AtomicIntegerArray(1);
      workers.run(
          worker -> {
            if (worker == 0) {
              workers.await(() -> seenAsleep.get(0) == 1);
            } else {
              workers.poll(() -> caller.getState() == Thread.State.WAITING);
              seenAsleep.set(0, 1);
              workers.signal();
            }
          });
      assertThat(seenAsleep.get(0)).isOne();
    }
  }

  @Test
  void sharingNeedsCompanyAndEnoughWork() {
    assertThat(new Workers(2, 100).repay(99)).isFalse();
    assertThat(new Workers(2, 100).repay(100)).isTrue();
    assertThat(new Workers(1, 100).repay(100)).isFalse();
    assertThatThrownBy(() -> new Workers(0, 0)).hasMessageContaining("at least 1 worker");
    assertThatThrownBy(() -> new Workers(1, -1)).hasMessageContaining("-1");
  }
}
