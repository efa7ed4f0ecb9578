package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.testkit.ConformanceFailure;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.HeapSetup;
import io.jvmmemory.testkit.MutatorProgram;
import io.jvmmemory.testkit.operations.Mutator;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.operations.OperationKind;
import io.jvmmemory.testkit.snapshot.Violation;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever a collector does wrong ends in a small program that shows it again. */
public class FailureReportTest {
  @TempDir Path directory;

  /** An operation of a user's, which fails if it is loud enough. */
  public record Shout(int volume, String words, long at, ValueType type) implements Operation {
    @Override
    public void applyTo(Mutator mutator) {
      if (volume >= 10 && words.contains("\"\\\né")) {
        throw new Violation("QUIET", "volume " + volume);
      }
    }
  }

  private static ConformanceFailure failureOf(ConformanceSuite suite) {
    return assertThrows(ConformanceFailure.class, suite.withPatience(Duration.ofMillis(400))::run);
  }

  private static List<Operation> operations(ConformanceFailure failure) {
    return failure.program().orElseThrow().operations();
  }

  @Test
  void theHeapIsSimplifiedAndThePrintedProgramFailsAgain() throws Exception {
    ConformanceSuite suite =
        ConformanceSuite.of("generational")
            .withFlags("-XX:+VerifyAfterGC")
            .withInvariant(new NoObjectArrays());
    ConformanceFailure failure = assertThrows(ConformanceFailure.class, suite::run);
    assertThat(operations(failure)).hasSize(1);
    HeapSetup setup = failure.program().orElseThrow().setup();
    assertThat(setup.flags()).isEqualTo("-XX:+VerifyAfterGC");
    assertThat(setup.builder().configuration().geometry().spaces()).hasSize(2);
    assertPastedProgramFailsAlike(failure, suite);
  }

  @Test
  void anOperationOfOnesOwnIsSimplifiedAndPrinted() throws Exception {
    ConformanceSuite suite =
        ConformanceSuite.of("copying")
            .withOperation(
                new OperationKind(
                    10,
                    dice ->
                        new Shout(
                            dice.below(500), "say \"\\\né twice", dice.bits(), ValueType.LONG)));
    ConformanceFailure failure = assertThrows(ConformanceFailure.class, suite::run);
    assertThat(operations(failure))
        .singleElement()
        .isInstanceOfSatisfying(
            Shout.class,
            shout -> {
              assertThat(shout.volume()).isBetween(10, 11);
              assertThat(shout)
                  .isEqualTo(new Shout(shout.volume(), "\"\\\né", 0, ValueType.values()[0]));
            });
    assertPastedProgramFailsAlike(failure, suite);
  }

  @Test
  void aProgramForAnotherLayoutIsRefusedAndNoFailure() {
    ConformanceSuite suite = ConformanceSuite.of("copying");
    HeapSetup setup = new HeapSetup(suite.collector(), HeapLayout.hotSpot(), "");

    assertThat(
            assertThrows(
                ConfigurationException.class,
                () -> suite.run(new MutatorProgram(setup, List.of()))))
        .hasMessageContaining("SEMISPACES");
  }

  @Test
  void theObjectAndItsPathFromARootAreNamed() {
    CollectorFactory movesSecretly =
        new Stranger("copying", context -> {}) {
          @Override
          public Set<Capability> capabilities() {
            return Set.of();
          }
        };
    assertThat(
            assertThrows(ConformanceFailure.class, ConformanceSuite.of(movesSecretly)::run)
                .getMessage())
        .startsWith("ADDRESSES_STAY: ")
        .containsPattern("\nPath from a root:\n(.+\n)*  .+ -> .+ bytes at .+\n");
  }

  @Test
  void aCollectorThatThrowsOrRecursesForever() {
    ConformanceFailure thrown =
        failureOf(
            ConformanceSuite.of(new Stranger("copying", context -> Objects.checkIndex(1, 0))));
    assertThat(thrown).hasMessageStartingWith("NO_EXCEPTION: java.lang.IndexOutOfBounds");
    assertThat(operations(thrown)).isEmpty();

    ConformanceFailure overflow =
        failureOf(ConformanceSuite.of(new Stranger("copying", context -> depth(Long.MAX_VALUE))));
    assertThat(overflow).hasCauseInstanceOf(StackOverflowError.class);
    assertThat(operations(overflow)).isEmpty();
  }

  @Test
  void aLoopOverTheHeapIsShrunkAndEnded() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    ConformanceFailure failure =
        failureOf(
            ConformanceSuite.of(
                new Stranger(
                    "mark-compact",
                    context -> {
                      threads.add(Thread.currentThread());
                      Memory memory = context.memory();
                      int first = memory.start();
                      // Follows a link that leads nowhere, if the first object is an array of
                      // references.
                      boolean stuck =
                          !memory.isGap(first)
                              && memory.load(first + Memory.CLASS_WORD) != 0
                              && memory.slotsEnd(first) > first + Memory.ELEMENTS_WORD;
                      for (int link = 0; stuck; link = memory.load(link)) {
                        stuck = link >= 0;
                      }
                    })));
    assertThat(failure.rule()).isEqualTo(ConformanceFailure.TERMINATION);
    assertThat(operations(failure)).hasSizeBetween(1, 3);
    assertThat(failure.getCause().getStackTrace())
        .anyMatch(frame -> frame.getClassName().equals(getClass().getName()));
    assertThat(failure).hasMessageNotContaining("could not be stopped");
    assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
  }

  @Test
  void atMostTwoDaemonsAreLeftByALoopThatNothingEnds() {
    Set<Thread> stuck = ConcurrentHashMap.newKeySet();
    AtomicBoolean released = new AtomicBoolean();
    try {
      ConformanceFailure failure =
          failureOf(
              ConformanceSuite.of(
                  new Stranger(
                      "copying",
                      context -> {
                        stuck.add(Thread.currentThread());
                        while (!released.get()) {
                          Thread.onSpinWait();
                        }
                      })));
      assertThat(failure)
          .hasMessageStartingWith("TERMINATION")
          .hasMessageContaining("could not be stopped: 2");
      assertThat(operations(failure)).isEmpty();
      assertThat(stuck).hasSize(2).allMatch(Thread::isDaemon);
    } finally {
      released.set(true);
    }
  }

  private static long depth(long remaining) {
    return remaining == 0 ? 0 : 1 + depth(remaining - 1);
  }

  private void assertPastedProgramFailsAlike(ConformanceFailure failure, ConformanceSuite suite)
      throws Exception {
    String message = failure.getMessage();
    int statement = message.indexOf("suite().run(");
    Path source =
        Files.writeString(
            directory.resolve("Pasted.java"),
            """
        %s
        public record Pasted(io.jvmmemory.testkit.ConformanceSuite suite) implements Runnable {
          public void run() {
            %s
          }
        }
        """
                .formatted(
                    message.substring(message.indexOf("import "), statement),
                    message.substring(statement)));
    StringWriter errors = new StringWriter();
    PrintWriter out = new PrintWriter(errors, true);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(out, out, "-proc:none", source.toString());
    assertThat(status).as(errors.toString()).isZero();

    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {directory.toUri().toURL()}, getClass().getClassLoader())) {
      Runnable pasted =
          (Runnable) loader.loadClass("Pasted").getConstructors()[0].newInstance(suite);
      assertThatThrownBy(pasted::run)
          .isInstanceOfSatisfying(
              ConformanceFailure.class,
              again -> {
                assertThat(again.getCause()).hasMessage(failure.getCause().getMessage());
                assertThat(operations(again)).isEqualTo(operations(failure));
              });
    }
  }
}
