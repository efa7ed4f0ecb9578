package io.jvmmemory.lab.report.run;

import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.lab.report.Browser;
import io.jvmmemory.lab.report.Report;
import io.jvmmemory.lab.workload.Workloads;
import io.jvmmemory.thread.HandleScope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

class RunBrowserTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)><b>&lt";
  private static final String SLIDER = "#view-run input[type=range]";

  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path directory;

  @Test
  void theSliderShowsEachCollectionAndMarkupStaysText() throws IOException {
    open(
        "generational",
        "-Xmx4m",
        jvm -> {
          JvmClassLoader loader = jvm.methodArea().newLoader(MARKUP, jvm.methodArea().bootLoader());
          JvmClass type = loader.define(ClassDefinition.named(MARKUP));
          try (HandleScope scope = jvm.newThread("main").openScope()) {
            for (int i = 0; i < 1024; i++) {
              scope.allocate(type);
            }
            jvm.directMemory().allocate(3072, scope.allocate(type));
            jvm.heap().collectYoung();
          }
          jvm.heap().collect();
        });

    assertThat(browser.texts(".run-event h3")).containsExactly("GC(0) Young");
    assertThat(browser.texts(".run-heap td")).containsSequence(MARKUP, "16 KB", "16 KB", "1,025");
    assertThat(browser.texts(".columns td")).contains(MARKUP);
    assertThat(browser.texts(".run-ages td:first-child")).containsExactly("1");
    assertThat(browser.findAll("img, td b")).isEmpty();
    assertThat(browser.findAll(".notice")).isEmpty();
    assertThat(paintedStrips()).isEqualTo(2);

    browser.find(SLIDER).sendKeys(Keys.ARROW_RIGHT);
    assertThat(browser.texts(".run-event h3")).containsExactly("GC(1) Full");
    assertThat(browser.texts("td"))
        .containsSequence(MARKUP, "16 KB", "0 B", "0")
        .containsSequence("Their capacity", "3 KB", "0 B");

    browser.find(SLIDER).sendKeys(Keys.END);
    assertThat(browser.texts(".run-event h3")).containsExactly("End of the run");
  }

  @ParameterizedTest
  @ValueSource(strings = {"generational", "mark-sweep", "garbage-first"})
  void everyPositionCanBeShown(String collector) throws IOException {
    open(collector, "-Xmx4m", Workloads.lruCache(4000, 200_000, 1)::run);

    browser.script(
        """
        const slider = arguments[0];
        for (let at = Number(slider.max); at >= slider.max / 2; at--) {
          slider.value = at;
          slider.dispatchEvent(new Event("input"));
        }
        """,
        browser.find(SLIDER));
    assertThat(paintedStrips()).isGreaterThanOrEqualTo(2);
    browser.checkLooks("run-" + collector);
    browser.find("#view-run select").sendKeys(Keys.ARROW_DOWN);
    assertThat(browser.find(".u-legend th").getDomProperty("textContent")).isEqualTo("Allocated");
  }

  @Test
  void aLongRunSaysThatItIsSampled() throws IOException {
    open("generational", "-Xmx2m", Workloads.lruCache(500, 1_500_000, 1)::run);

    assertThat(browser.find(".notice").getText()).startsWith("This run is sampled. The slider has");
    browser.checkLooks("run-sampled");
  }

  @Test
  void aRunWithNoCollectionShowsItsLastHeap() throws IOException {
    open("generational", "-Xmx64m", Workloads.lruCache(100, 1000, 1)::run);

    assertThat(browser.texts(".run-event h3")).containsExactly("End of the run");
    assertThat(paintedStrips()).isEqualTo(1);
    browser.checkLooks("run-no-collection");
  }

  /** Counts the maps that have a colour other than the empty one at their bottom left. */
  private static long paintedStrips() {
    return (Long)
        browser.script(
            """
            return [...document.querySelectorAll(".run-space canvas")].filter((canvas) => {
              const [red, green, blue] =
                canvas.getContext("2d").getImageData(0, canvas.height - 1, 1, 1).data;
              return red + green + blue < 600;
            }).length;
            """);
  }

  private void open(String collector, String flags, Consumer<Jvm> work) throws IOException {
    Report report = new Report("A workload").fact("Collector", collector).fact("Flags", flags);
    try (Jvm jvm = Jvm.builder().collector(collector).flags(flags).build();
        RunRecorder recorder = RunRecorder.start(jvm)) {
      report.add(recorder);
      work.accept(jvm);
    }
    report.writeTo(directory.resolve("run.html"));
    browser.open(directory.resolve("run.html"));
  }
}
