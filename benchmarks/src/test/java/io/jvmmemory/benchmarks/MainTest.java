package io.jvmmemory.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;

class MainTest {
  @Test
  void runsEverythingByDefault() throws Exception {
    List<String> chosen = new ArrayList<>();
    for (String[] line : Main.linesFor()) {
      chosen.addAll(names(complete(line)));
    }
    assertThat(chosen)
        .containsAll(names(new CommandLineOptions()))
        .contains("Allocation.raw", "Lifecycle.baseline");
  }

  @Test
  void aPatternBringsItsBaselineAndNothingElse() throws Exception {
    assertThat(names(complete("Allocation.raw$")))
        .containsExactly("Allocation.baseline", "Allocation.raw");
  }

  @Test
  void bothSidesGetAHeapForTheLargestGraph() throws Exception {
    Options options = complete("-p", "objects=10000,2000000");
    assertThat(options.getParameter("heapMb").get()).containsExactly("768");
    assertThat(options.getJvmArgsPrepend().get()).contains("-Xms768m", "-Xmn256m");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nothing|No benchmark matches",
        "-p heapMb=7|multiple of 6",
        "-p heapMb=6,12|one heapMb",
        "-p objects=1k|objects must be a number",
        "-bm thrpt|leave out -bm"
      })
  void refusesWhatItCannotCompare(String arguments, String message) {
    assertThatThrownBy(() -> complete(arguments.split(" ")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  private static Options complete(String... arguments) throws CommandLineOptionException {
    return Main.complete(new CommandLineOptions(arguments));
  }

  private static List<String> names(Options options) {
    return Main.chosenBenchmarks(options).stream()
        .map(entry -> entry.getUsername().replace("io.jvmmemory.benchmarks.suite.", ""))
        .toList();
  }
}
