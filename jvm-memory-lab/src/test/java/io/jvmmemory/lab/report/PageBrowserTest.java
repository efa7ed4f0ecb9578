package io.jvmmemory.lab.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

class PageBrowserTest {
  private static final String MARKUP = "</script><!--<script><img src=x> &amp; {{scripts}} $1 \\ é";

  @RegisterExtension static final Browser browser = new Browser();

  private record Text(String id, String label, Object data) implements View {}

  @Test
  void tabsWorkByKeyboardAndTextStaysText(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("report.html");
    new Report(MARKUP)
        .fact(MARKUP.substring(0, 9), MARKUP)
        .add(new Text("first", "One", MARKUP))
        .add(new Text("second", "<b>", "two"))
        .writeTo(file);
    browser.open(file);

    assertThat(browser.texts("h1, dd, #view-first p")).containsExactly(MARKUP, MARKUP, MARKUP);
    assertThat(browser.findAll("img, b")).isEmpty();
    assertThat(browser.find("#view-first p").getCssValue("font-weight")).isEqualTo("700");

    browser.find("#tab-first").sendKeys(Keys.ARROW_RIGHT);
    assertThat(browser.focused().getText()).isEqualTo("<b>");
    assertThat(browser.texts("[role=tabpanel]")).containsExactly("", "two");
    browser.checkLooks("page");
  }
}
