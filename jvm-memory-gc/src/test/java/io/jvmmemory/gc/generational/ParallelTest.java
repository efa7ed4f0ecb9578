package io.jvmmemory.gc.generational;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.gc.Script;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.thread.Handle;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParallelTest {
  private static final String EAGER = "-XX:+UseParallelGC -Xmx16m -XX:ParallelGCThreshold=1k ";

  private final Set<Thread> earlierThreads = Thread.getAllStackTraces().keySet();

  @Test
  void itsFlagsSelectItAndAreChecked() {
    Configuration chosen =
        Jvm.builder()
            .flags(EAGER + "-XX:ParallelGCThreads=8 -XX:MaxTenuringThreshold=2")
            .configuration();
    assertThat(chosen.collector().name()).isEqualTo("parallel");
    assertThat(chosen.notices()).isEmpty();
    assertThatThrownBy(Jvm.builder().flags(EAGER + "-XX:ParallelGCThreads=0")::configuration)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("ParallelGCThreads");
    assertThatThrownBy(
            Jvm.builder().collector("parallel").layout(HeapLayout.semispaces())::configuration)
        .hasMessageStartingWith("Collector 'parallel' needs");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void threadsStartWithEnoughWorkAndEndWithTheRuntime(boolean full) {
    try (Script script = new Script("-XX:+UseParallelGC -Xmx16m -Xms16m -XX:ParallelGCThreads=3")) {
      Runnable collect = full ? script::gc : script.heap()::collectYoung;
      numberedArrays(script, 1000);
      collect.run();
      assertThat(helpers()).isEmpty();

      numberedArrays(script, 20_000);
      collect.run();
      assertThat(helpers()).hasSize(2).allMatch(Thread::isDaemon);
    }
    assertThat(helpers()).isEmpty();
  }

  @Test
  void threadsEndWithABrokenRuntime() {
    AtomicReference<Memory> memory = new AtomicReference<>();
    CollectorFactory parallel = new Parallel();
    CollectorFactory revealing =
        new CollectorFactory() {
          @Override
          public String name() {
            return "revealing";
          }

          @Override
          public Set<Capability> capabilities() {
            return parallel.capabilities();
          }

          @Override
          public HeapLayout defaultLayout() {
            return parallel.defaultLayout();
          }

          @Override
          public Collector create(CollectorContext context) {
            memory.set(context.memory());
            return parallel.create(context);
          }
        };
    try (Script script = new Script(Jvm.builder().collector(revealing).flags("-Xmx16m"))) {
      Handle arrays = numberedArrays(script, 20_000);
      script.gc();
      assertThat(helpers()).hasSize(1);
      int last = (int) (script.heap().inspect(arrays.get(19_999)).address() / Memory.WORD_BYTES);
      Objects.requireNonNull(memory.get()).store(last + Memory.CLASS_WORD, Integer.MAX_VALUE);

      assertThatThrownBy(script::gc).hasStackTraceContaining("ArrayIndexOutOfBoundsException");
      assertThatThrownBy(script::gc).isInstanceOf(BrokenJvmException.class);
    }
    assertThat(helpers()).isEmpty();
  }

  @Test
  void oneLongListNeverWakesAWorkerToCopyIt() {
    try (Script script = new Script(EAGER + "-Xms16m")) {
      script.gc();
      Handle head = script.references(1);
      for (int i = 0; i < 20_000; i++) {
        Handle node = script.references(1);
        node.set(0, head);
        head.release();
        head = node;
      }
      assertThat(script.heap().collectYoung().survivors()).isEqualTo(20_001);
      assertThat(helpers()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({"2, mark-compact", "3, mark-sweep", "32, mark-compact"})
  void aWideArraySurvivesAgeingPromotionAndCompaction(int threads, String old) {
    String flags =
        EAGER + "-XX:+VerifyAfterGC -XX:ParallelGCThreads=" + threads + " -XX:OldCollector=" + old;
    try (Script script = new Script(flags)) {
      Handle arrays = numberedArrays(script, 20_000);
      script.heap().collectYoung();
      script.gc();
      number(script, arrays, 2);
      assertThat(script.heap().collectYoung().survivors()).isEqualTo(10_000);
      script.heap().collectYoung();
      script.gc();
      assertNumbered(arrays);
    }
  }

  @Test
  void aFullCollectionFollowsAFailedPromotion() {
    try (Script script =
        SmallHeaps.withOld(16, 16, EAGER + "-XX:+VerifyAfterGC -XX:ParallelGCThreads=4")) {
      Handle arrays = numberedArrays(script, 1200);
      script.heap().collectYoung();
      assertThat(script.collections()).isEqualTo("young-failed explicit");
      assertThat(helpers()).hasSize(3);
      assertNumbered(arrays);
    }
  }

  @Test
  void oneThreadPlacesEveryObjectAsGenerationalDoes() {
    assertThat(addresses(EAGER + "-XX:ParallelGCThreads=1", true))
        .isEqualTo(addresses("-Xmx16m", true));
    assertThat(helpers()).isEmpty();
  }

  @Test
  void aCompactionIsTheSameWithAnyNumberOfThreads() {
    assertThat(addresses(EAGER + "-XX:ParallelGCThreads=5", false))
        .isEqualTo(addresses("-Xmx16m", false));
  }

  private static List<Long> addresses(String flags, boolean young) {
    try (Script script = new Script(flags)) {
      Handle arrays = numberedArrays(script, 5000);
      script.gc();
      number(script, arrays, 3);
      Runnable collect = young ? script.heap()::collectYoung : script::gc;
      collect.run();
      return IntStream.range(0, 5000)
          .mapToObj(i -> script.heap().inspect(arrays.get(i)).address())
          .toList();
    }
  }

  /** Returns an array of arrays, whose lengths follow from their indices. */
  private static Handle numberedArrays(Script script, int count) {
    Handle arrays = script.references(count);
    number(script, arrays, 1);
    return arrays;
  }

  private static void number(Script script, Handle arrays, int stride) {
    for (int i = 0; i < arrays.length(); i += stride) {
      Handle element = script.bytes(i % 41);
      arrays.set(i, element);
      element.release();
    }
  }

  private static void assertNumbered(Handle arrays) {
    assertThat(IntStream.range(0, arrays.length()).filter(i -> arrays.get(i).length() != i % 41))
        .isEmpty();
  }

  private List<Thread> helpers() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread ->
                thread.getName().startsWith("jvm-memory-gc-") && !earlierThreads.contains(thread))
        .toList();
  }
}
