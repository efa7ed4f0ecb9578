package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.JvmMethod;
import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.error.ReleasedHandleException;
import io.jvmmemory.error.StaleReferenceException;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.JvmThread;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How host threads come to a shared runtime, wait in it, and leave it. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostThreadsTest extends RuntimeFixture {
  @BeforeEach
  void startShared() {
    start(Jvm.builder().flags("-Xmx2m").shared());
  }

  @Test
  void hostThatBlocksOutsideDelaysNoCollectionAndKeepsItsRoots() throws Exception {
    CyclicBarrier meeting = new CyclicBarrier(2);
    Future<Integer> sleeper =
        Hosts.start(
            () -> {
              Handle kept = newNode(7);
              meeting.await();
              meeting.await();
              return kept.getInt(value);
            });
    meeting.await();
    assertThat(heap.collect().survivors()).isOne();
    meeting.await();
    assertThat(sleeper.get()).isEqualTo(7);
  }

  @Test
  void hostThatDiesInsideDelaysNoCollectionAndItsThreadCanBeTakenOver() throws Exception {
    JvmMethod run = method("()V", 1, 0);
    Thread host =
        new Thread(
            () -> {
              main.enter();
              stack.push(run);
              newNode(7);
            });
    host.start();
    host.join();

    heap.collect();

    assertThatThrownBy(() -> raw.allocate(node)).hasMessageContaining("only inside enter()");
    assertThatThrownBy(stack::pop).hasMessageContaining("only inside enter()");
    assertThat(nodeValues()).containsExactly(7);
    try (JvmThread.Entry entry = main.enter()) {
      stack.pop();
    }
    main.close();
    assertThat(heap.collect().survivors()).isZero();
  }

  @Test
  void oneHostInsideSeveralThreadsNeverWaitsForItself() {
    JvmThread second = jvm.newThread("second");
    try (JvmThread.Entry first = main.enter();
        JvmThread.Entry other = second.enter()) {
      Handle kept = newNode(7);
      long stale = kept.raw();
      for (int i = 0; i < 3000; i++) {
        second.raw().allocateArray(load("[B"), 1000);
      }
      assertThat(events).isNotEmpty();
      assertThat(raw.getInt(kept.raw(), value)).isEqualTo(7);
      assertThatThrownBy(() -> raw.getInt(stale, value))
          .isInstanceOf(StaleReferenceException.class);
    }
  }

  @Test
  void threadPassesFromHostToHostButServesOneAtATime() throws Exception {
    Handle counter = newNode(0);
    for (int i = 0; i < 100; i++) {
      Hosts.start(
              () -> {
                counter.setInt(value, counter.getInt(value) + 1);
                return heap.collectYoung();
              })
          .get();
    }
    try (JvmThread.Entry entry = main.enter()) {
      assertThatThrownBy(Hosts.start(() -> counter.getInt(value))::get)
          .hasMessageContaining("is in use by host thread");
      assertThat(counter.getInt(value)).isEqualTo(100);
    }
  }

  @Test
  void threadProgressesWhileOthersCollectWithoutRest() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    Handle counter = newNode(0);
    Hosts.run(
        3,
        number -> {
          while (number > 0 && !done.get()) {
            heap.collectYoung();
          }
          while (number == 0
              && (counter.getInt(value) < 500 || heap.statistics().collections() < 100)) {
            counter.setInt(value, counter.getInt(value) + 1);
          }
          done.set(true);
          return number;
        });
    assertThat(counter.getInt(value)).isGreaterThanOrEqualTo(500);
  }

  @Test
  void closingEndsTheOthersWithOneClearError() throws Exception {
    for (int round = 0; round < 30; round++) {
      startShared();
      assertThat(errorsOfWorkersAfter(jvm::close))
          .allSatisfy(
              error ->
                  assertThat(error)
                      .hasMessage("This model JVM is closed")
                      .hasNoSuppressedExceptions());
    }
  }

  @Test
  void listenerThatThrowsBreaksTheRuntimeForEveryHost() throws Exception {
    RuntimeException fault = new RuntimeException("fault");
    Runnable addListener =
        () ->
            heap.addListener(
                event -> {
                  throw fault;
                });
    assertThat(errorsOfWorkersAfter(addListener))
        .allSatisfy(
            error ->
                assertThat(error)
                    .isInstanceOf(BrokenJvmException.class)
                    .hasCause(fault)
                    .hasNoSuppressedExceptions());
  }

  /** Has hosts allocate, open and close until they fail, and runs {@code event} meanwhile. */
  private List<RuntimeException> errorsOfWorkersAfter(Runnable event) throws Exception {
    CountDownLatch working = new CountDownLatch(4);
    Future<List<RuntimeException>> errors =
        Hosts.start(
            () ->
                Hosts.run(
                    4,
                    number -> {
                      try (JvmThread thread = jvm.newThread("worker")) {
                        working.countDown();
                        while (true) {
                          try (HandleScope own = thread.openScope();
                              GlobalHandle global = own.allocate(node).newGlobal();
                              JvmThread.Entry entry = thread.enter()) {
                            thread.raw().allocateCopy(thread.raw().resolve(global));
                          }
                        }
                      } catch (RuntimeException e) {
                        return e;
                      }
                    }));
    working.await();
    event.run();
    return errors.get();
  }

  @Test
  void globalHandleThatIsClosedMeanwhileNeverYieldsAnotherObject() throws Exception {
    AtomicReference<GlobalHandle> current = new AtomicReference<>(newNode(7).newGlobal());
    Handle seven = newNode(7);
    Handle other = newNode(8);
    AtomicBoolean done = new AtomicBoolean();
    Future<Set<Integer>> reader =
        Hosts.start(
            () -> {
              Set<Integer> seen = new HashSet<>(Set.of(7));
              JvmThread thread = jvm.newThread("reader");
              try (JvmThread.Entry entry = thread.enter()) {
                while (!done.get()) {
                  try {
                    seen.add(thread.raw().getInt(thread.raw().resolve(current.get()), value));
                  } catch (ReleasedHandleException expected) {
                    Thread.onSpinWait();
                  }
                }
              }
              return seen;
            });
    for (int i = 0; i < 100_000; i++) {
      current.get().close();
      other.newGlobal().close();
      current.set(seven.newGlobal());
    }
    done.set(true);
    assertThat(reader.get()).containsExactly(7);
  }
}
