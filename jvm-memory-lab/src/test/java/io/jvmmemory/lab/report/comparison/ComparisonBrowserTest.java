package io.jvmmemory.lab.report.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.lab.compare.Experiment;
import io.jvmmemory.lab.report.Browser;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.workload.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

class ComparisonBrowserTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)></script>";
  private static final String COLLECTORS = ".comparison-table td:first-child";

  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path directory;

  @Test
  void aSweepHasItsChartsAndItsFailedCells() throws IOException {
    Results results =
        Experiment.on(Workloads.lruCache(4000, 40_000, 1))
            .collectors("generational", "copying", "mark-sweep", "immix")
            .heaps("1.2x", "2x", "3x", "5x")
            .repeats(2)
            .run();
    open(results);

    assertThat(browser.findAll(".uplot")).hasSize(3);
    assertThat(browser.texts(COLLECTORS)).hasSize(16);
    assertThat(browser.texts("td .comparison-status"))
        .contains("out of memory")
        .hasSize((int) results.cells().stream().filter(cell -> cell.times() == null).count());
    browser.checkLooks("comparison");

    browser.find(".comparison-collectors input").sendKeys(Keys.SPACE);
    assertThat(browser.texts(COLLECTORS)).hasSize(12).doesNotContain("generational");
    browser.find("#heap").sendKeys(Keys.HOME);
    browser.find("#columns").sendKeys(Keys.END);
    assertThat(browser.texts(".comparison-table th")).contains("Mark/cons");
  }

  @Test
  void theTableSortsByValueWithFailuresLastAndMarkupStaysText() throws IOException {
    Map<String, Double> millis = Map.of("a", 900.0, "b", 2000.0, "c", 30.0);
    open(
        Sweeps.of(
            List.of(MARKUP),
            List.of(MARKUP, "a", "b", "c"),
            List.of("1m"),
            place ->
                millis.containsKey(place.collector())
                    ? Sweeps.completed(place, millis.get(place.collector()))
                    : Sweeps.failed(place, MARKUP)));

    browser.find(".comparison-table th:nth-child(3) button").sendKeys(Keys.ENTER);
    assertThat(browser.texts(COLLECTORS)).containsExactly("c", "a", "b", MARKUP);
    browser.focused().sendKeys(Keys.ENTER);
    assertThat(browser.texts(COLLECTORS)).containsExactly("b", "a", "c", MARKUP);
    assertThat(browser.texts("td[colspan]")).containsExactly("failed " + MARKUP);
    assertThat(browser.findAll("img")).isEmpty();
    browser.checkLooks("comparison-one-heap");
  }

  @Test
  void aHugeSweepOfFailuresIsSampled() throws IOException {
    List<String> names = IntStream.range(0, 60).mapToObj(n -> n + "m").toList();
    String message = "x".repeat(2000);
    Path file =
        open(Sweeps.of(names, List.of("a", "b"), names, place -> Sweeps.failed(place, message)));

    assertThat(Files.size(file)).isLessThan(10_000_000);
    assertThat(browser.find(".notice").getText()).endsWith("3,600 of its 7,200 cells.");
  }

  private Path open(Results results) throws IOException {
    Path file = directory.resolve("comparison.html");
    ComparisonView.reportOf(results).writeTo(file);
    browser.open(file);
    return file;
  }
}
