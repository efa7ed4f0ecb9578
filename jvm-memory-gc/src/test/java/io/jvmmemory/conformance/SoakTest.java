package io.jvmmemory.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.testkit.HeapSetup;
import io.jvmmemory.testkit.HeapSetups;
import io.jvmmemory.testkit.Program;
import io.jvmmemory.testkit.Programs;
import io.jvmmemory.testkit.operations.Dice;
import io.jvmmemory.testkit.operations.OperationKind;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many more programs than the everyday build has time for. */
@Tag("acceptance")
class SoakTest {
  private static final long OPERATIONS = 10_000_000;

  @ParameterizedTest
  @CsvSource({
    "mark-sweep, ''",
    "copying, ''",
    "mark-compact, ''",
    "generational, ''",
    "generational, -XX:OldCollector=mark-sweep"
  })
  void tinyHeaps(String collector, String flags) {
    Function<Dice, HeapSetup> setups =
        HeapSetups.tiny(RandomProgramsTest.installed(collector), flags);
    List<OperationKind> kinds = OperationKind.standard();
    Dice dice = new Dice(1);
    long collections = 0;

    for (long done = 0; done < OPERATIONS; ) {
      Program program = Programs.draw(dice, setups, kinds);
      collections += program.run().statistics().collections();
      done += program.operations().size();
    }

    assertThat(collections).isGreaterThan(OPERATIONS / 100);
  }
}
