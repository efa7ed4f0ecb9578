package io.jvmmemory.lab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Where each command sends a GC log. */
class LoggingTest {
  @TempDir Path directory;

  @Test
  void runLogsAmongTheProgramsOwnLines() throws IOException {
    Path program =
        Files.writeString(
            directory.resolve("Collects.java"),
            """
            class Collects {
              public static void main(String[] args) {
                System.out.println("before");
                System.gc();
                System.out.println("after");
              }
            }
            """);
    Ran ran =
        Ran.onModel(
            "", List.of("-Xlog:gc::none", "-Xlog:gc+heap+exit:stderr:none", program.toString()));
    assertThat(ran.out()).matches("Using Serial\nbefore\nGC\\(0\\) Pause Full .*ms\nafter\n");
    assertThat(ran.err()).startsWith("Heap\n def new generation");
  }

  @Test
  void replayKeepsStandardOutputForItsResult() throws IOException {
    Ran ran = run("replay", trace(), "--json", "-Xlog:gc");
    assertThat(
            new ObjectMapper()
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .readTree(ran.out())
                .get("liveObjects")
                .asInt())
        .isOne();
    assertThat(ran.err()).contains("[gc] GC(0) Pause Full");
  }

  @Test
  @Tag("acceptance")
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void aLogFileThatIsStandardOutputStaysOutOfTheResult() throws IOException {
    String classPath = System.getProperty("java.class.path");
    String flags = "-Xlog:gc:file=/dev/stdout:uptime -Xloggc:/dev/fd/1";
    Ran ran =
        Ran.onJava(
            List.of("-cp", classPath, Main.class.getName(), "replay", trace(), "--json", flags));
    assertThat(ran.out()).startsWith("{").doesNotContain("Pause Full");
    assertThat(ran.err()).contains("GC(0) Pause Full");
  }

  @Test
  void compareWritesNoLog() throws IOException {
    Path log = directory.resolve("gc.log");
    Ran ran =
        run("compare", trace(), "-Xmx4m", "-Xloggc:" + log, "-XX:+PrintGCDetails", "-Xlog:gc");
    assertThat(ran.exitCode()).isZero();
    assertThat(ran.err()).contains("Ignored the logging flags").doesNotContain("Using");
    assertThat(log).doesNotExist();
  }

  @Test
  void compareWritesNoDumpOfTheHeapsThatItFindsTooSmall() {
    Path dump = directory.resolve("oom.hprof");
    Ran ran =
        run(
            "compare",
            "allocate=1m; size=1k; lifetime=forever",
            "--gc=mark-compact",
            "--heaps=1x",
            "-XX:+HeapDumpOnOutOfMemoryError",
            "-XX:HeapDumpPath=" + dump);
    assertThat(ran.exitCode()).isZero();
    assertThat(ran.err()).contains("Ignored -XX:+HeapDumpOnOutOfMemoryError").hasLineCount(1);
    assertThat(dump).doesNotExist();
  }

  private String trace() throws IOException {
    return Files.writeString(directory.resolve("one.trace"), "a T1 O1 S16 N0\n+ T1 O1\n")
        .toString();
  }

  private static Ran run(String... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Ran(exitCode, out.toString(), err.toString());
  }
}
