package io.jvmmemory.lab.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/**
 * Headless Chromium, for a static {@code @RegisterExtension} field. The class's tests run only with
 * {@code -Pbrowser}, and fail if the page writes a warning or an error to the console.
 *
 * <p>{@code -Dchromium=} and {@code -Dchromedriver=} name programs that are not on the PATH. {@code
 * -Dscreenshots=DIR} keeps pictures.
 */
public final class Browser implements ExecutionCondition, AfterEachCallback, AfterAllCallback {
  private static final int WIDE = 1200;
  private static final int NARROW = 380;
  private static final int HEIGHT = 800;

  private ChromeDriver driver;

  public void open(Path page) {
    if (driver == null) {
      driver = start();
    }
    driver.get("about:blank");
    emulate(WIDE, HEIGHT, "light");
    driver.get(page.toUri().toString());
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  public List<WebElement> findAll(String selector) {
    return driver.findElements(By.cssSelector(selector));
  }

  /** Returns the text of each match. */
  public List<String> texts(String selector) {
    return findAll(selector).stream().map(WebElement::getText).toList();
  }

  public WebElement focused() {
    return driver.switchTo().activeElement();
  }

  public Object script(String body, Object... arguments) {
    return driver.executeScript(body, arguments);
  }

  /** Shows the page light, dark and narrow, and checks that it never scrolls sideways. */
  public void checkLooks(String name) throws IOException {
    checkLook(name + "-dark", WIDE, "dark");
    checkLook(name + "-narrow", NARROW, "light");
    checkLook(name + "-light", WIDE, "light");
  }

  private void checkLook(String name, int width, String scheme) throws IOException {
    emulate(width, HEIGHT, scheme);
    assertThat((Long) script("return document.documentElement.scrollWidth"))
        .as("the width of " + name)
        .isLessThanOrEqualTo(width);
    String directory = System.getProperty("screenshots");
    if (directory != null) {
      emulate(width, (Long) script("return document.body.scrollHeight"), scheme);
      Files.write(
          Files.createDirectories(Path.of(directory)).resolve(name + ".png"),
          driver.getScreenshotAs(OutputType.BYTES));
    }
  }

  private void emulate(int width, long height, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return Boolean.getBoolean("tests.browser")
        ? ConditionEvaluationResult.enabled("-Pbrowser")
        : ConditionEvaluationResult.disabled("needs -Pbrowser");
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (driver != null) {
      assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).as("the console").isEmpty();
    }
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (driver != null) {
      driver.quit();
      driver = null;
    }
  }

  private static ChromeDriver start() {
    ChromeOptions options = new ChromeOptions().setBinary(program("chromium"));
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--hide-scrollbars");
    if (File.separatorChar == '/' && new UnixSystem().getUid() == 0) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    // Given both programs, Selenium never starts its manager, which would download them.
    return new ChromeDriver(
        new ChromeDriverService.Builder().usingDriverExecutable(program("chromedriver")).build(),
        options);
  }

  private static File program(String name) {
    String given = System.getProperty(name);
    if (given != null) {
      return new File(given);
    }
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .map(directory -> new File(directory, name))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError("Put " + name + " on the PATH, or set -D" + name));
  }
}
