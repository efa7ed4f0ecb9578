package io.jvmmemory.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.direct.DirectBuffer;
import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.heap.ObjectRecord;
import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.JvmThread;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.management.MemoryMXBean;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a user's code throws, the runtime is either unharmed or says that it is broken. */
class FailuresTest extends RuntimeFixture {
  private final Saboteur saboteur = new Saboteur();
  private final RuntimeException failure = saboteur.failure;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "generational, allocate",
    "generational, collect",
    "generational, usage",
    "generational, contains",
    "generational, release",
    "generational, beforeStore",
    "reference-counting, beforeStore",
    "concurrent-mark-sweep, wantsStep"
  })
  void aCollectorThatThrowsBreaksTheRuntime(String collector, String method) {
    for (Jvm.Builder builder : List.of(sabotaged(collector), sabotaged(collector).shared())) {
      saboteur.failIf(name -> false);
      start(builder);
      assertBreaks(
          failure,
          () -> {
            saboteur.failIf(method::equals);
            useTheCollector();
          });
    }
  }

  @Test
  void soDoesItsBarrierInACopyOrASwap() {
    start(sabotaged("reference-counting"));
    Handle source = newArray("[LNode;", 4);
    saboteur.failIf("beforeCopy"::equals);
    assertBreaks(failure, () -> source.copyElements(0, source, 1, 2));

    start(sabotaged("reference-counting"));
    Handle holder = newNode(1);
    saboteur.failIf("beforeStore"::equals);
    assertBreaks(
        failure, () -> raw.atomics().compareAndSetReference(holder.raw(), next, 0, holder.raw()));
  }

  @Test
  void soDoesItsBarrierForWeakLoads() {
    start(sabotaged("garbage-first"));
    GlobalHandle weak = newNode(1).newWeakGlobal();
    assertBreaks(
        failure,
        () -> {
          saboteur.failIf("accept"::equals);
          scope.resolve(weak);
        });
  }

  @Test
  void soDoesASpaceThatRefusesTheBufferOfAThreadThatEnds() {
    start(sabotaged("generational"));
    JvmThread other = jvm.newThread("other");
    other.raw().allocate(node);
    assertBreaks(
        failure,
        () -> {
          saboteur.failIf("release"::equals);
          other.close();
          other.raw().allocate(node);
        });
  }

  @Test
  void soDoesAParallelWorker() {
    start(sabotaged("parallel").flags("-XX:ParallelGCThreshold=1k"));
    Handle nodes = newArray("[LNode;", 5000);
    IntStream.range(0, 5000).forEach(index -> nodes.set(index, newNode(index)));
    Thread pausing = Thread.currentThread();
    saboteur.failIf(name -> !Thread.currentThread().equals(pausing));
    assertBreaks(failure, heap::collect);
  }

  @Test
  void anotherHostThreadThatIsInsideLearnsOfABrokenBarrier() {
    start(sabotaged("reference-counting").shared());
    assertBreaks(
        failure,
        () -> {
          JvmThread other = jvm.newThread("other");
          Handle holder = other.openScope().allocate(node);
          long reference = newNode(1).raw();
          saboteur.failIf("beforeStore"::equals);
          assertThatThrownBy(CompletableFuture.runAsync(() -> holder.set(next, holder))::join)
              .hasCauseInstanceOf(BrokenJvmException.class);
          raw.getInt(reference, value);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"started", "phase", "finished", "allocated", "moved", "died"})
  void aListenerThatThrowsEvenACheckedExceptionBreaksTheRuntime(String moment) {
    IOException undeclared = new IOException("as Kotlin may");
    class Failing implements CollectionListener, ObjectListener {
      @Override
      public void collectionStarted(CollectionKind kind, CollectionCause cause) {
        at("started");
      }

      @Override
      public void phaseStarted(String phase) {
        at("phase");
      }

      @Override
      public void collectionFinished(CollectionEvent event) {
        at("finished");
      }

      @Override
      public void allocated(ObjectRecord object) {
        at("allocated");
      }

      @Override
      public void moved(ObjectRecord object, long fromAddress) {
        at("moved");
      }

      @Override
      public void died(ObjectRecord object) {
        at("died");
      }

      private void at(String now) {
        if (now.equals(moment)) {
          FailuresTest.<RuntimeException>throwUnchecked(undeclared);
        }
      }
    }
    assertBreaks(
        undeclared,
        () -> {
          heap.addListener(new Failing());
          heap.addObjectListener(new Failing());
          useTheCollector();
        });
  }

  @Test
  void aSoftReferenceClockThatThrowsBreaksTheRuntime() {
    AtomicBoolean stopped = new AtomicBoolean();
    start(small().softReferenceClock(() -> stopped.get() ? fail() : 0));
    stopped.set(true);
    assertBreaks(failure, heap::collect);
  }

  @Test
  void aClosedRuntimeRefusesEveryCallToo() {
    EveryCall calls = new EveryCall(this, directory);
    jvm.close();
    assertThat(calls.notRefused(e -> "This model JVM is closed".equals(e.getMessage()))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"validate, false", "create, false", "spaces, true", "usage, true"})
  void aCollectorThatFailsToStartIsClosedIfItExists(String method, boolean exists) {
    Jvm.Builder builder = sabotaged("parallel");
    saboteur.failIf(method::equals);
    assertThatThrownBy(builder::build).isSameAs(failure);
    assertThat(saboteur.calls.contains("close")).isEqualTo(exists);

    saboteur.failIf(name -> false);
    start(builder);
    assertWorks();
  }

  @Test
  void aLayoutThatThrowsGivesNoRuntime() {
    assertThatThrownBy(small().layout(options -> fail())::build).isSameAs(failure);
  }

  @ParameterizedTest
  @ValueSource(strings = {"close", "usage"})
  void aCollectorThatThrowsAtTheEndDoesNotStopTheClosing(String method) {
    start(sabotaged("generational").flags("-Xlog:gc*").output(new StringWriter()));
    MBeanServer server = MBeanServerFactory.newMBeanServer();
    jvm.memoryBeans().register(server, "model");
    DirectBuffer buffer = jvm.directMemory().allocate(8);
    saboteur.failIf(method::equals);

    assertThatThrownBy(jvm::close).isSameAs(failure);
    assertThat(saboteur.calls).contains("close");
    assertThat(buffer.isFreed()).isTrue();
    assertThat(server.getDomains()).doesNotContain("model");
  }

  @Test
  void aFailedLookAtTheHeapDoesNoHarm() {
    for (Jvm.Builder builder : List.of(sabotaged("copying"), sabotaged("copying").shared())) {
      start(builder);
      newNode(1);
      String space = heap.usage().get(0).name();
      saboteur.failIf(List.of("usage", "forEachRange")::contains);
      assertThatThrownBy(heap::usage).isSameAs(failure);
      assertThatThrownBy(() -> heap.forEachObject(space, object -> {})).isSameAs(failure);
      saboteur.failIf(name -> false);
      assertThatThrownBy(() -> heap.forEachObject(space, object -> fail())).isSameAs(failure);
      assertWorks();
    }
  }

  @Test
  void aClassSourceThatThrowsDoesNoHarm() {
    TestClasses classes = new TestClasses().add("A", 1, "B").add("B", 1, "java.lang.Object");
    AtomicBoolean failing = new AtomicBoolean(true);
    JvmClassLoader loader =
        jvm.methodArea()
            .newLoader(
                "test",
                jvm.methodArea().bootLoader(),
                name -> failing.get() && name.equals("B") ? fail() : classes.find(name));

    assertThatThrownBy(() -> loader.load("A")).isSameAs(failure);
    assertThat(loader.findLoaded("A")).isEqualTo(Optional.empty());
    failing.set(false);
    assertThat(loader.load("A").superclass()).contains(loader.load("B"));
    loader.close();
    assertWorks();
    assertThat(loader.isUnloaded()).isTrue();
  }

  @Test
  void anOutputThatThrowsDoesNoHarmAndIsReportedAtTheEnd() {
    Path dump = directory.resolve("exhausted.hprof");
    start(
        small()
            .flags(
                List.of("-Xlog:gc", "-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + dump))
            .output(
                new StringWriter() {
                  @Override
                  public void write(String text) {
                    throw failure;
                  }
                }));

    assertThatThrownBy(() -> newArray("[J", 1 << 20)).isInstanceOf(JvmOutOfMemoryException.class);
    assertThat(dump).isNotEmptyFile();
    assertWorks();
    assertThatThrownBy(jvm::close).isInstanceOf(UncheckedIOException.class).hasRootCause(failure);
  }

  private void assertBreaks(Throwable cause, ThrowingCallable breaking) {
    MemoryMXBean bean = jvm.memoryBeans().memory();
    try (JvmThread.Entry entry = main.enter()) {
      EveryCall calls = new EveryCall(this, directory);
      assertThatThrownBy(breaking).isInstanceOf(BrokenJvmException.class).cause().isSameAs(cause);
      assertThat(
              calls.notRefused(e -> e instanceof BrokenJvmException && cause.equals(e.getCause())))
          .isEmpty();
    }
    assertThatThrownBy(bean::getHeapMemoryUsage).isInstanceOf(BrokenJvmException.class);
    assertThat(directory).isEmptyDirectory();
    scope.close();
    main.close();
    jvm.close();
    saboteur.failIf(name -> false);
  }

  /** Allocates, collects, and stores into an old object. */
  private void useTheCollector() {
    newNode(0).release();
    newArray("[B", 100_000).release();
    Handle old = newNode(1);

    heap.collect();
    old.set(next, newNode(2));
  }

  private void assertWorks() {
    Handle survivor = newNode(7);
    define(ClassDefinition.named("Later"));
    useTheCollector();
    assertThat(survivor.getInt(value)).isEqualTo(7);
  }

  private Jvm.Builder sabotaged(String collector) {
    return small().collector(saboteur.around(collector));
  }

  private static Jvm.Builder small() {
    return Jvm.builder().flags("-Xmx2m");
  }

  @SuppressWarnings("TypeParameterUnusedInFormals") // It stands for a value of any type.
  private <T> T fail() {
    throw failure;
  }

  @SuppressWarnings("unchecked") // That is its purpose.
  private static <T extends Throwable> void throwUnchecked(Throwable checked) throws T {
    throw (T) checked;
  }
}
