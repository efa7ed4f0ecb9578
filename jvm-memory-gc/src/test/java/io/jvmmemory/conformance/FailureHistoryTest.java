package io.jvmmemory.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.testkit.ConformanceFailure;
import io.jvmmemory.testkit.ConformanceSuite;
import io.jvmmemory.testkit.HeapSetup;
import io.jvmmemory.testkit.MutatorProgram;
import io.jvmmemory.testkit.operations.Access;
import io.jvmmemory.testkit.operations.AllocationOperations.New;
import io.jvmmemory.testkit.operations.MarkingOperations.Place;
import io.jvmmemory.testkit.operations.MarkingOperations.Smuggle;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.operations.PressureOperations.CollectFully;
import io.jvmmemory.testkit.snapshot.Violation;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A failure says which collection showed it, and what the program had done by then. */
class FailureHistoryTest {
  private static final Operation FAIL =
      mutator -> {
        throw new Violation("ASKED", "for");
      };

  private static String failureOf(CollectorFactory collector, String flags, List<Operation> steps) {
    MutatorProgram program =
        new MutatorProgram(
            new HeapSetup(collector, collector.defaultLayout(), "-Xmx2m " + flags), steps);
    return assertThrows(ConformanceFailure.class, () -> ConformanceSuite.of(collector).run(program))
        .getMessage();
  }

  private static CollectorFactory movesSecretly() {
    return new Stranger("copying", context -> {}) {
      @Override
      public Set<Capability> capabilities() {
        return Set.of();
      }
    };
  }

  @Test
  void anOperationIsToldWithItsOperandsPartsAndCollections() {
    Operation smuggle = new Smuggle(Place.SLOT, 1, 3, 0, 1, Place.LOCAL, 0);

    assertThat(failureOf(Installed.installed("garbage-first"), "", List.of(smuggle, FAIL)))
        .containsSubsequence(
            "\nNoticed after GC(1) INCREMENT (",
            "\n  Smuggle[from=SLOT, holder=1, length=3, slot=0, steps=1, to=LOCAL, destination=0]",
            "\n    CollectFully[]\n      GC(0) FULL (EXPLICIT): ",
            "\n    Move[steps=1, ",
            "\n      Step[count=1]\n        GC(1) INCREMENT (",
            "\n      loads slot 0 of ",
            "\n      StoreLocal[local=0, source=2]");
  }

  @Test
  void theCollectionIsNamed() {
    assertThat(failureOf(movesSecretly(), "", List.of(new New(0, 0, Access.HANDLE))))
        .contains(
            "\nNoticed at the end of GC(0) FULL (EXPLICIT).",
            "\n  the full collection that ends every program\n    GC(0) FULL");
    assertThat(
            failureOf(new Stranger("copying", context -> Objects.checkIndex(1, 0)), "", List.of()))
        .contains("\nNoticed before any collection had begun.");
  }

  @Test
  void aLongHistoryIsCut() {
    CollectorFactory copying = Installed.installed("copying");
    Operation collectOften =
        mutator -> {
          for (int i = 0; i < 10; i++) {
            mutator.heap().collect();
          }
          FAIL.applyTo(mutator);
        };
    Operation applyMany =
        mutator -> {
          Collections.nCopies(100, new CollectFully()).forEach(mutator::apply);
          FAIL.applyTo(mutator);
        };

    assertThat(failureOf(copying, "", List.of(collectOften)))
        .containsPattern("GC\\(0\\).*\n +\\.\\.\\. 8 more collections\n +GC\\(9\\)");
    assertThat(failureOf(copying, "", List.of(applyMany)))
        .contains("The program ended with:", "  GC(99) ")
        .doesNotContain("GC(0)");
  }

  @Test
  void logFlagsPrintUpToTheCollectionThatFails() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream console = System.out;
    System.setOut(new PrintStream(output, true, UTF_8));
    try {
      failureOf(movesSecretly(), "-Xlog:gc", List.of(new New(0, 0, Access.HANDLE)));
    } finally {
      System.setOut(console);
    }
    assertThat(output.toString(UTF_8)).contains("GC(0) Pause Full");
  }
}
