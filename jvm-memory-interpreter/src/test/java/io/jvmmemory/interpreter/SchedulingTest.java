package io.jvmmemory.interpreter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.diagnostics.ThreadDump;
import io.jvmmemory.interpreter.error.DeadlockException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How threads take turns, and how a run stops when they cannot go on. */
class SchedulingTest {
  private static final Sources PROGRAMS = Sources.in("scheduling");

  @Test
  void theSeedAloneDecidesTheInterleaving() throws IOException {
    Output first = race(1, execution -> {});
    Output inPieces =
        race(
            1,
            execution -> {
              while (execution.exitCode().isEmpty()) {
                execution.resume(997);
              }
            });

    assertThat(first.out()).containsPattern("^[abc]{90} ");
    assertThat(inPieces).isEqualTo(first);
    assertThat(race(2, execution -> {}).out()).doesNotStartWith(first.out().substring(0, 90));
  }

  @ParameterizedTest
  @CsvSource({
    "monitors, waiting to lock a java.lang.String, Stuck.take(Stuck.java:29)",
    "ticker locks, parked on a java.util.concurrent.locks.ReentrantLock$NonfairSync,"
        + " Stuck.lock(Stuck.java:37)"
  })
  void aDeadlockIsReportedWithOwnersAndStacks(String arguments, String wait, String frame) {
    assertThatThrownBy(() -> stuck(arguments))
        .isInstanceOf(DeadlockException.class)
        .hasMessageContainingAll(
            "\"main\" " + wait + ", held by \"other\"",
            "\"other\" " + wait + ", held by \"main\"",
            frame);
  }

  @Test
  void aThreadDumpShowsWhoWaitsWhere() throws IOException {
    try (Execution execution =
        PROGRAMS
            .interpreter("Stuck")
            .arguments(List.of("monitors"))
            .start(Jvm.builder().flags("-Xmx16m"))) {
      assertThatThrownBy(execution::finish).isInstanceOf(DeadlockException.class);
      ThreadDump dump = execution.threadDump();
      assertThat(dump.threads())
          .filteredOn(thread -> thread.state() == Thread.State.BLOCKED)
          .allMatch(thread -> thread.frames().get(0).getFileName().equals("Stuck.java"))
          .extracting(ThreadDump.Entry::name)
          .containsExactly("main", "other");
      assertThat(dump.toString())
          .contains("waiting for monitor entry", "\tat Stuck.main(Stuck.java:");
    }
  }

  @Test
  void aWatchdogHasTimeToEndADeadlockedProgram() throws IOException {
    assertThat(stuck("watchdog monitors").exitCode()).isEqualTo(9);
  }

  @Test
  void theLongestSleepNeverEnds() {
    assertThatThrownBy(() -> stuck("sleep"))
        .isInstanceOf(DeadlockException.class)
        .hasMessageContaining("\"main\" sleeping");
  }

  @Test
  void aMethodHandleStopsTheRunWithItsNameAndTheStack() {
    assertThatThrownBy(() -> stuck("handle"))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContainingAll("MethodHandles$Lookup.findVirtual", "Stuck.main(Stuck.java:56)");
  }

  @Test
  void anUnknownBootstrapStopsTheRunWithItsNameAndTheStack() throws IOException {
    byte[] renamed =
        Files.readString(PROGRAMS.classes().resolve("Race.class"), ISO_8859_1)
            .replace("metafactory", "megafactory")
            .getBytes(ISO_8859_1);
    Program program =
        Program.of(name -> name.equals("Race") ? Optional.of(renamed) : Optional.empty(), "Race");

    assertThatThrownBy(() -> Output.ofModel(Interpreter.of(program), Jvm.builder()))
        .isInstanceOf(UnsupportedFeatureException.class)
        .hasMessageContainingAll("LambdaMetafactory.megafactory", "Race.main(Race.java:10)");
  }

  private static Output race(long seed, Consumer<Execution> driver) throws IOException {
    return Output.ofModel(PROGRAMS.interpreter("Race").seed(seed), Jvm.builder(), driver);
  }

  private static Output stuck(String arguments) throws IOException {
    return Output.ofModel(
        PROGRAMS.interpreter("Stuck").arguments(List.of(arguments.split(" "))), Jvm.builder());
  }
}
