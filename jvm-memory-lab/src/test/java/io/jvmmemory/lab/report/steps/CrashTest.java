package io.jvmmemory.lab.report.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.report.steps.Recording.Moment;
import java.io.IOException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the recording shows of exceptions. The stack trace that the program prints is the answer.
 */
class CrashTest {
  private static final Pattern TRACED_LINE = Pattern.compile("\\(Main.java:(\\d+)\\)");

  /** Each {@code ~} starts a line. */
  private static Recording record(String body, String flags) throws IOException {
    String text =
        """
        import java.util.*;
        class Main {
          static int down(int n) { return n * down(n - 1); }
          public static void main(String[] args) throws Exception {
            %s
          }
        }
        """;
    return Recording.of(
        Program.ofText("Main.java", text.formatted(body.replace('~', '\n'))), flags);
  }

  private static Moment assertEndsAtTheThrow(Recording recording, String exception) {
    Moment end = recording.end();
    MatchResult traced = TRACED_LINE.matcher(end.output()).results().findFirst().orElseThrow();
    assertThat(end.step().at("/crash/exception").asText()).isEqualTo(exception);
    assertThat(end.line()).hasToString(traced.group(1));
    return end;
  }

  @Test
  void theLastStepIsTheFirstThrowOfTheFatalException() throws IOException {
    Recording recording =
        record(
            """
            try { Integer.parseInt("x"); } catch (NumberFormatException e) {}
            int tries = 1;
            try {
              args[0].length();
            } finally {
              tries = 2;
              System.gc();
            }""",
            "-Xmx4m");

    String exception = "ArrayIndexOutOfBoundsException (Index 0 out of bounds for length 0)";
    assertThat(assertEndsAtTheThrow(recording, exception).locals()).containsEntry("tries", "1");
    assertThat(recording.all("throw").stream().map(Moment::line)).containsExactly(5, 8, 12);
    assertThat(recording.view.crash()).contains(exception + " in thread main");
  }

  @Test
  void anOverflowHasItsDepthAndAdviceAboutTheStack() throws IOException {
    Recording recording = record("down(5);", "-Xmx8m -Xss400k");

    JsonNode use = assertEndsAtTheThrow(recording, "StackOverflowError").boxes().get("kt0");
    int calls = 5 - Integer.parseInt(recording.end().locals().get("n")) + 1;
    assertThat(use.get(0).asInt()).isEqualTo(calls + 1);
    assertThat(use.get(1).asInt()).isBetween(297 << 10, 298 << 10);
    assertThat(recording.data.get("stackBytes").asInt()).isEqualTo(400 << 10);
    assertThat(recording.data.get("advice").asText()).contains("-Xss136k");
  }

  @Tag("acceptance")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          var all = new ArrayList<int[]>(9999); for (;;) {~int[] keep = new int[999];~int[] drop = new int[9999];~all.add(keep); } | OutOfMemoryError (Java heap space)
          String s = null; for (int i = 0; i < 60_000_000; i++) {}~s.length(); | NullPointerException
          for (int i = 0; i < 5000; i++) try { throw new Error(); } catch (Error e) {}~List.of().get(0); | ArrayIndexOutOfBoundsException (Index 0 out of bounds for length 0)
          for (int i = 0; i < 5000; i++) try { throw new Error(); } catch (Error e) {}~try (AutoCloseable c = () -> {}) { throw new Error(); } | Error
          for (int i = 0; i < 5000; i++) {}~synchronized (args) {~throw new Error("a\\nb");~} | Error (a\\nb)
          Thread t = new Thread(() -> {~throw new Error(); }); t.start(); t.join();~ | Error
          Thread t = new Thread(() -> { throw new Error(); }); t.setUncaughtExceptionHandler((a, b) -> {}); t.start(); t.join();~throw new Exception(); | Exception
          """)
  void aCrashIsShownHoweverLateItComes(String body, String exception) throws IOException {
    Moment end = assertEndsAtTheThrow(record(body, "-Xmx8m"), exception);

    assertThat(end.boxes()).containsKeys("ueden", "uold");
    assertThat(end.locals().values().stream().filter(value -> value.startsWith("#")))
        .allMatch(reference -> end.object(reference) != null);
  }

  @Tag("acceptance")
  @Test
  void aFailedInitializerIsShownWhereItFailed() throws IOException {
    Moment end =
        Recording.of(
                Program.ofText(
                    "Main.java",
                    """
                    class Main {
                      static int value = 1 / "".length();
                      public static void main(String[] args) {}
                    }
                    """),
                "-Xmx4m")
            .end();

    assertThat(end.step().at("/crash/exception").asText()).isEqualTo("ExceptionInInitializerError");
    assertThat(end.step().get("thrown").asText()).isEqualTo("ArithmeticException (/ by zero)");
    assertThat(end.line()).isEqualTo(2);
  }

  @Tag("acceptance")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          try { down(5); } catch (StackOverflowError e) {}                | -Xss1m   | false | -Xss136k
          try { down(5); } catch (StackOverflowError e) {}                | -Xss136k | true  |
          for (int i = 0; i < 5000; i++) {}                               | -Xmx64m  | false |
          for (int i = 0; i < 5000; i++) args = new String[99];           | -Xmx64m  | false | -Xmx4m
          for (int i = 0; i < 5000; i++) args = new String[999];          | -Xmx8m   | false |
          """)
  void adviceIsGivenOnlyIfItWouldHelp(String body, String flags, boolean whole, String flag)
      throws IOException {
    Recording recording = record(body, flags);

    assertThat(recording.data.get("complete").asBoolean()).isEqualTo(whole);
    assertThat(recording.data.get("advice").asText())
        .matches(flag == null ? "" : ".*" + flag + ".*");
    assertThat(recording.view.crash()).isEmpty();
  }
}
