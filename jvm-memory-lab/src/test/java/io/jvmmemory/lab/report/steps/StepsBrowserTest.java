package io.jvmmemory.lab.report.steps;

import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_void;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.report.Browser;
import io.jvmmemory.lab.report.Report;
import io.smallrye.classfile.ClassFile;
import java.io.IOException;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class StepsBrowserTest {
  /** Says, for each arrow, the slot under its start and the text of the object under its end. */
  private static final String ARROWS =
      """
      document.getAnimations().forEach((animation) => animation.finish());
      return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))).then(() => {
        const origin = document.querySelector("#steps-arrows").getBoundingClientRect();
        const at = (selector, { x, y }) => [...document.querySelectorAll(selector)].find((element) => {
          const box = element.getBoundingClientRect();
          return box.left - 2 <= origin.x + x && origin.x + x <= box.right + 2
              && box.top - 2 <= origin.y + y && origin.y + y <= box.bottom + 2;
        });
        return [...document.querySelectorAll("#steps-arrows path")].map((path) => {
          const from = at("[data-to] i", path.getPointAtLength(0)).closest(".steps-row");
          const to = at("[data-object]", path.getPointAtLength(path.getTotalLength()));
          return from.firstChild.textContent + " to " + to.querySelector(".steps-value, .steps-text, b:only-child")?.textContent;
        });
      });
      """;

  /** Says, for each match, whether nothing hides its top and its bottom. */
  private static final String IN_VIEW =
      """
      return [...document.querySelectorAll(arguments[0])].map((element) => {
        const { x, width, top, bottom } = element.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
      });
      """;

  private static final String TOP_OF_OUTPUT =
      """
      const { x, y } = document.querySelector("#steps-output").getBoundingClientRect();
      const { startContainer, startOffset } = document.caretRangeFromPoint(x + 1, y + 9);
      return startContainer.textContent.slice(startOffset);
      """;

  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path directory;

  private void open(Program program) throws IOException {
    Path file = directory.resolve("report.html");
    new Report("Main").add(Recording.of(program, "-Xmx4m").view).writeTo(file);
    browser.open(file);
  }

  private static void press(CharSequence... keys) {
    browser.find("#steps-next").sendKeys(keys);
  }

  private static List<Object> inView(String selector) {
    return List.copyOf((List<?>) browser.script(IN_VIEW, selector));
  }

  private static List<?> arrows() {
    return (List<?>) browser.script(ARROWS);
  }

  @Test
  void keysStepThroughACollectionAndArrowsFollowTheirObjects() throws IOException {
    open(
        Program.ofText(
            "Main.java",
            """
            public class Main {
              static Main first;
              int value;
              Main next;

              public static void main(String[] args) {
                Main list = first = new Main();
                for (int i = 1; i <= 3; i++) {
                  list = list.next = new Main();
                  list.value = i;
                }
                first.next = list;
                System.gc();
                System.out.println("done");
              }
            }
            """));
    assertThat(browser.texts("#steps-source .steps-now .steps-gutter")).containsExactly("7");
    press(Keys.SHIFT, Keys.ARROW_RIGHT);
    assertThat(browser.find("#steps-bytecode .steps-now").getText()).contains("dup");
    assertThat(browser.findAll(".steps-operands [data-to]")).hasSize(1);

    press("c");
    assertThat(browser.texts("[data-badge=unmarked] .steps-row:first-child .steps-value"))
        .containsExactlyInAnyOrder("1", "2");
    assertThat(arrows().stream().map(String::valueOf).filter(arrow -> !arrow.startsWith("args")))
        .containsExactlyInAnyOrder(
            "first to 0", "list to 3", "next to 3", "next to 2", "next to 3");
    browser.checkLooks("steps");

    press(Keys.ARROW_RIGHT);
    assertThat(arrows().stream().map(String::valueOf).filter(arrow -> !arrow.startsWith("args")))
        .containsExactlyInAnyOrder("first to 0", "list to 3", "next to 3");
    assertThat(browser.findAll("[data-object][data-space=old][data-badge=promoted]")).hasSize(3);
    assertThat(browser.find("#steps-status").getText())
        .contains("Of the objects drawn, it freed 2 and moved 3 (3 promoted). In the whole heap");

    browser.find("#steps-slider").sendKeys(Keys.END);
    assertThat(browser.texts("#steps-output")).containsExactly("done");
    press(Keys.SHIFT, "c");
    assertThat(browser.texts("#steps-output")).containsExactly("");
    assertThat(browser.findAll("[data-object][data-badge=unmarked]")).hasSize(2);
  }

  @Test
  void everyCollectionOfALongRunCanBeShown() throws IOException {
    open(
        Program.ofText(
            "Main.java",
            """
            public class Main {
              static String last;

              public static void main(String[] args) {
                for (int i = 0; i < 8000; i++) last = String.valueOf(i).repeat(200);
              }
            }
            """));
    assertThat(browser.find(".notice").getText()).contains("too long");
    while (browser
        .find("#steps-next-collection")
        .getDomAttribute("aria-disabled")
        .equals("false")) {
      press("c", Keys.ARROW_RIGHT);
      assertThat(browser.findAll("#steps-statics [data-to]")).hasSize(1);
    }
    assertThat(browser.find("#steps-status").getText()).contains("from a little earlier");
  }

  @Test
  void aCrashIsNamedAndItsFrameLineTraceAndGaugesAreInView() throws IOException {
    open(
        Program.ofText(
            "Main.java",
            """
            public class Main {
              static int down(int n, int[] kept) {
                return n * down(n - 1, new int[] {n});
              }

              public static void main(String[] args) {
                down(5, null);
              }
            }
            """));
    assertThat(browser.find(".notice").getText()).contains("-Xss136k").doesNotContain("-Xmx");
    press(Keys.ARROW_RIGHT.toString().repeat(12));
    assertThat(browser.find("#steps-stack").getText()).contains("13 frames", "of 1 MB");
    assertThat(inView(".steps-running")).containsExactly(true);

    browser.find("#steps-crash").click();
    assertThat(browser.find("#steps-status").getText())
        .contains("Thread main died of StackOverflowError at line 3 in Main.down", "exit code 1");
    assertThat(browser.texts("#steps-source .steps-now .steps-gutter")).containsExactly("3");
    assertThat(browser.find("#steps-stack").getText()).contains("922 KB of 1 MB");
    assertThat(inView(".steps-running, .steps-now, #steps-gauges > div, #steps-legend"))
        .hasSize(9)
        .allMatch(Boolean.TRUE::equals);
    assertThat((String) browser.script(TOP_OF_OUTPUT))
        .startsWith("Exception in thread \"main\" java.lang.StackOverflowError");
    browser.checkLooks("crash");
  }

  @Test
  void aCycleOfGarbageStandsInOneRow() throws IOException {
    open(Program.ofSource(Path.of("../examples/programs/Cycle.java")));
    press("cc");
    arrows();

    List<WebElement> cycle = browser.findAll("[data-badge=unmarked].steps-shape-own");
    assertThat(cycle).hasSize(2);
    assertThat(cycle.get(0).getRect().y).isEqualTo(cycle.get(1).getRect().y);
    browser.checkLooks("cycle");
  }

  @Test
  void markupStaysText() throws IOException {
    String markup = "</script><img src=x>&amp;";
    open(
        Program.ofText(
            "Main.java",
            """
            public class Main {
              public static void main(String[] args) {
                String text = "%s";
                Thread.currentThread().setName(text);
                System.out.println(text);
                System.gc();
              }
            }
            """
                .formatted(markup)));
    press("c");

    assertThat(
            browser.texts(
                "#steps-source, #steps-output, .steps-thread h3, #steps-strings, #steps-heap"))
        .hasSize(5)
        .allMatch(text -> text.contains(markup));
    assertThat(browser.findAll("img")).isEmpty();
  }

  @Test
  void aClassWithMarkupInItsNameAndNoLinesShowsItsBytecode() throws IOException {
    String name = "<img src=x>";
    ClassDesc type = ClassDesc.of(name);
    byte[] bytes =
        ClassFile.of()
            .build(
                type,
                builder ->
                    builder.withMethodBody(
                        "main",
                        MethodTypeDesc.of(CD_void, CD_String.arrayType()),
                        ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
                        code -> code.iconst_1().anewarray(type).pop().return_()));
    open(Program.of(wanted -> Optional.of(bytes).filter(found -> wanted.equals(name)), name));
    press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);

    assertThat(browser.find("#steps-source").isDisplayed()).isFalse();
    assertThat(browser.find("#steps-bytecode").getText()).contains("anewarray " + name);
    assertThat(browser.texts(".steps-box b")).contains(name + ".main", name + "[1]");
    assertThat(browser.findAll("img")).isEmpty();
  }
}
