package io.jvmmemory.lab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ReportOptionTest {
  private static final String TRACE =
      """
      a T1 O1 S64 N1 C1
      + T1 O1
      """;

  @TempDir Path directory;
  private Path report;

  @BeforeEach
  void nameTheReport() {
    report = directory.resolve("report.html");
  }

  @Test
  void aProgramThatDiesIsReported() throws IOException {
    String program =
        program("Object[] all = null; for (;;) all = new Object[] {all, new byte[9999]};");

    Ran ran = Ran.onModel("", List.of("-Xmx4m", "--report", report.toString(), program));

    assertThat(ran.err()).contains("OutOfMemoryError");
    assertThat(page().get("facts").toString())
        .contains("Exit code 1, after OutOfMemoryError (Java heap space) in thread main", "-Xmx4m");
    assertThat(page().findValuesAsText("cause")).contains("LAST_RESORT");
    assertThat(Files.readString(report)).contains("Copyright (c) 2022 Leon Sorokin");
    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("Main.java", "report.html");
  }

  @Test
  void aTraceIsReportedUpToItsBadLine() throws IOException {
    Path trace = Files.writeString(directory.resolve("a.trace"), TRACE);

    assertThat(main("replay", trace, "--report", report).exitCode()).isZero();
    assertThat(page().findValuesAsText("kind")).contains("FULL");

    Files.writeString(trace, TRACE + "nonsense\n");
    assertThat(main("replay", trace, "--report", report).exitCode()).isEqualTo(2);
    assertThat(page().get("facts").toString()).contains("Failed", "a.trace:3");
  }

  @Test
  void aComparisonAndItsMergeGiveTheSameReport() throws IOException {
    Path json = directory.resolve("results.json");
    Path merged = directory.resolve("merged.html");

    main("compare", "--scale=0.001", "--gc=copying", "--out", json, "--report", report);
    main("merge", json, "--report", merged);

    assertThat(page().findValuesAsText("status")).isNotEmpty().containsOnly("ok");
    assertThat(merged).hasSameBinaryContentAs(report);
    assertThat(main("merge", json, "--report", json).err()).contains("a report is HTML");
  }

  @Test
  void aFileThatCannotBeWrittenIsRefusedBeforeTheRun() throws IOException {
    Path trace = Files.writeString(directory.resolve("a.trace"), TRACE);
    Path nowhere = directory.resolve("missing/report.html");
    String program = program("System.out.println(1);");

    assertThat(
            List.of(
                Ran.onModel("", List.of("--report=" + nowhere, program)),
                main("replay", trace, "--report", nowhere),
                main("replay", trace, "--report", directory),
                main("compare", "--report", nowhere)))
        .allSatisfy(
            ran -> {
              assertThat(ran.out()).isEmpty();
              assertThat(ran.err()).contains("cannot write", directory.toString());
            });
  }

  @Test
  void aReportReplacesOnlyHtml() throws IOException {
    Path trace = Files.writeString(directory.resolve("a.trace"), TRACE);
    String program = program("");

    assertThat(
            List.of(
                Ran.onModel("", List.of("--report", program, program)),
                main("replay", trace, "--report", trace),
                main("compare", "--report", trace)))
        .allSatisfy(ran -> assertThat(ran.err()).contains("would replace"));
    assertThat(trace).hasContent(TRACE);
    assertThat(Path.of(program)).content().startsWith("class Main");

    report = Files.createFile(directory.resolve("no-suffix"));
    for (int run = 0; run < 2; run++) {
      assertThat(main("replay", trace, "--report", report).exitCode()).isZero();
    }
    assertThat(page().findValuesAsText("kind")).contains("FULL");
  }

  @Test
  @Tag("acceptance")
  @Timeout(120)
  void aProcessThatIsStoppedLeavesItsReport() throws IOException {
    String program = program("System.gc(); System.out.println(1); for (;;) new Object();");
    Process process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(Path.of(System.getProperty("java.home"), "bin/java").toString()),
                        run("--report=" + report, program).stream())
                    .toList())
            .start();
    try {
      assertThat(process.inputReader().readLine()).isEqualTo("1");
    } finally {
      process.destroy();
      process.onExit().join();
    }

    assertThat(page().get("facts").toString()).contains("Interrupted");
    assertThat(page().findValuesAsText("cause")).contains("EXPLICIT");
  }

  @Test
  @Tag("acceptance")
  @Timeout(120)
  void aComparisonThatIsStoppedReportsTheCellsThatItFinished() throws Exception {
    Path quick = Files.writeString(directory.resolve("a.trace"), TRACE);
    Path results = directory.resolve("results.json");
    Path log = directory.resolve("err.txt");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Djvmmemory.terminalColumns=200",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "compare",
                quick.toString(),
                program("for (;;) new Object();"),
                "--gc=copying",
                "--out=" + results,
                "--report=" + report)
            .redirectError(log.toFile())
            .start();
    try {
      while (process.isAlive() && !Files.readString(log).matches("(?s).*Main\\S* on copying.*")) {
        Thread.sleep(50);
      }
    } finally {
      process.destroy();
      process.onExit().join();
    }

    assertThat(page().get("facts").toString()).contains("Interrupted");
    assertThat(page().findValuesAsText("status")).containsExactly("ok", "interrupted");
    assertThat(results).doesNotExist();
  }

  @Test
  @Tag("acceptance")
  void aPlainRunLoadsNothingOfReports() throws IOException {
    Path log = directory.resolve("classes.log");
    List<String> words = new ArrayList<>(List.of("-Xlog:class+load:file=" + log));
    words.addAll(run(program("")));

    assertThat(Ran.onJava(words).exitCode()).isZero();
    assertThat(Files.readAllLines(log))
        .map(line -> line.split(" source: ", -1)[0])
        .anyMatch(line -> line.endsWith("RunCommand"))
        .noneMatch(line -> line.matches(".*(lab\\.report|lab\\.cli\\.Report|jackson).*"));
  }

  private static List<String> run(String... arguments) {
    String classPath = System.getProperty("java.class.path");
    return Stream.concat(
            Stream.of("-cp", classPath, Main.class.getName(), "run", "-Xmx8m"),
            Stream.of(arguments))
        .toList();
  }

  private String program(String body) throws IOException {
    String source = "class Main { public static void main(String[] args) { " + body + " } }";
    return Files.writeString(directory.resolve("Main.java"), source).toString();
  }

  private static Ran main(Object... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] line = Stream.of(words).map(String::valueOf).toArray(String[]::new);
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), line);
    return new Ran(exitCode, out.toString(), err.toString());
  }

  private JsonNode page() throws IOException {
    String opening = "type=\"application/json\">";
    String html = Files.readString(report);
    return new ObjectMapper().readTree(html.substring(html.indexOf(opening) + opening.length()));
  }
}
