package io.jvmmemory.bugs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * With default settings, the suite catches every {@link Bug} and shrinks it to a few operations.
 */
class KnownBugsTest {
  private static final int MAX_MEDIAN_OPERATIONS = 12;
  private static final List<Long> TEN_SEEDS = LongStream.rangeClosed(1, 10).boxed().toList();

  @TestFactory
  Stream<DynamicTest> onTheDefaultSeed() {
    return hunt(List.of(1L), "target/collector-bugs.md");
  }

  @TestFactory
  @Tag("acceptance")
  Stream<DynamicTest> onTenSeeds() {
    return hunt(TEN_SEEDS, "target/collector-bugs-on-ten-seeds.md");
  }

  @Test
  void theDocsHaveARowForEach() throws IOException {
    String page = Files.readString(Path.of("../docs/collector-bugs.md"));

    assertThat(Bug.all())
        .allSatisfy(
            bug -> assertThat(page).contains("| " + bug.number() + " | " + bug.kind() + " |"));
  }

  @Test
  void aPatchFailsWhenItsSourceHasDrifted() {
    assertThatThrownBy(() -> Patch.of("gc.parts.Marker").remove("marks.shuffle();"))
        .hasMessageContaining("0 times");
    assertThatThrownBy(() -> Patch.of("gc.parts.Marker").remove("private int liveWords;").compile())
        .hasMessageContaining("does not compile");
  }

  private static Stream<DynamicTest> hunt(List<Long> seeds, String table) {
    List<Verdict> all = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    Stream<DynamicTest> hunts =
        Bug.all().stream()
            .map(
                bug ->
                    DynamicTest.dynamicTest(
                        bug.toString(),
                        () -> {
                          List<Verdict> verdicts = catchOnEach(bug, seeds);
                          all.addAll(verdicts);
                          rows.add(row(bug.toString(), verdicts));
                        }));
    DynamicTest median =
        DynamicTest.dynamicTest(
            "the median program is short",
            () -> {
              rows.add(row("All", all));
              Files.write(Path.of(table), rows);
              assertThat(median(lengths(all))).isLessThanOrEqualTo(MAX_MEDIAN_OPERATIONS);
            });
    Stream<DynamicTest> controls =
        Bug.all().stream()
            .map(Bug::collector)
            .distinct()
            .map(
                collector ->
                    DynamicTest.dynamicTest(
                        collector + " passes with no patch",
                        () ->
                            seeds.forEach(
                                seed ->
                                    assertThat(Trial.control(collector, seed))
                                        .as("seed %d", seed)
                                        .isEmpty())));
    return Stream.of(hunts, Stream.of(median), controls).flatMap(tests -> tests);
  }

  private static List<Verdict> catchOnEach(Bug bug, List<Long> seeds) {
    Trial trial = new Trial(bug.collector(), bug.patch());
    List<Verdict> verdicts = new ArrayList<>();
    for (long seed : seeds) {
      Verdict verdict =
          trial.run(seed).orElseThrow(() -> new AssertionError("Seed " + seed + " missed " + bug));
      assertThat(verdict.isFromScenario() && !bug.needsScenario())
          .as("The programs of seed %d left %s to a scenario: %s", seed, bug, verdict.message())
          .isFalse();
      verdicts.add(verdict);
    }
    return verdicts;
  }

  private static String row(String name, List<Verdict> verdicts) {
    Map<String, Long> rules =
        verdicts.stream()
            .collect(Collectors.groupingBy(Verdict::rule, TreeMap::new, Collectors.counting()));
    List<Integer> lengths = lengths(verdicts);
    return "| "
        + name
        + " | "
        + rules
        + " | "
        + (lengths.isEmpty() ? "scenario" : median(lengths) + " of " + lengths)
        + " |";
  }

  private static List<Integer> lengths(List<Verdict> verdicts) {
    return verdicts.stream()
        .filter(verdict -> !verdict.isFromScenario())
        .map(Verdict::operations)
        .sorted()
        .toList();
  }

  private static int median(List<Integer> sorted) {
    return sorted.get(sorted.size() / 2);
  }
}
