package io.jvmmemory.lab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.options.Option;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @TempDir Path directory;

  private record Result(int exitCode, String out, String err) {
    JsonNode json() throws IOException {
      assertThat(exitCode).as(err).isZero();
      return new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(out);
    }
  }

  /** A collector that is installed only through {@code --collector-path}. */
  public static final class Unfinished implements CollectorFactory {
    private static final Option<Integer> POLISH = Option.number("Polish", 0, 0, 9);

    @Override
    public String name() {
      return "unfinished";
    }

    @Override
    public Set<Capability> capabilities() {
      return Set.of();
    }

    @Override
    public List<Option<?>> options() {
      return List.of(POLISH);
    }

    @Override
    public Optional<String> selectingFlag() {
      return Optional.of("UseUnfinishedGC");
    }

    @Override
    public HeapLayout defaultLayout() {
      return HeapLayout.singleSpace();
    }

    @Override
    public Collector create(CollectorContext context) {
      throw new IllegalStateException("not written yet");
    }
  }

  @Test
  void layoutTakesFlagsAnywhereAndQuoted() throws IOException {
    JsonNode layout = run("layout", "-Xmx20m", "-Xmn10m", "--json").json();
    assertThat(layout.findValuesAsText("name"))
        .containsExactly("eden", "survivor-0", "survivor-1", "old");
    assertThat(layout.findValuesAsText("maxBytes"))
        .containsExactly("8388608", "1048576", "1048576", "10485760");
    assertThat(run("-Xmx20m", "layout", "--json", "", "-Xmn10m").json()).isEqualTo(layout);
    assertThat(run("layout", " -Xmx20m\r\n\t-Xmn10M ", "--json").json()).isEqualTo(layout);
  }

  @Test
  void layoutShowsAnObjectWithItsPadding() throws IOException {
    JsonNode timestamp = run("layout", "--class", "java.sql.Timestamp", "--json").json();
    assertThat(timestamp.get("instanceBytes").asInt()).isEqualTo(32);
    assertThat(timestamp.findValuesAsText("owner"))
        .containsExactly("java.util.Date", "java.util.Date", "java.sql.Timestamp");
    assertThat(timestamp.findValuesAsText("offset")).containsExactly("16", "12", "24");
    assertThat(run("layout", "--class", "java.lang.Long").out())
        .containsPattern("\\(padding\\) +12 +4");
    assertThat(run("layout", "--class", "long[]", "--json").json())
        .isEqualTo(run("layout", "--class", "[J", "--json").json());
    assertThat(run("layout", "--class", "java.lang.String[][]").out()).contains("16 + 4 x length");
  }

  @Test
  void layoutFindsClassesOnTheClassPath() {
    String name = Result.class.getName();
    assertThat(
            run(
                    "layout",
                    "--class",
                    name,
                    "-cp",
                    "absent/*" + File.pathSeparator + "target/test-classes")
                .out())
        .contains(name + ": 24 bytes");
    assertThat(run("layout", "--class", name).err()).contains("NoClassDefFoundError", "-cp");
    assertThat(run("layout", "--class", name, "-cp", "absent.jar").err())
        .contains("absent.jar does not exist");
    assertThat(run("layout", "--class", "java.util.List").exitCode()).isEqualTo(2);
  }

  @Test
  void aTableOfRepeatsSaysWhichRunsItsColumnsComeFrom() {
    assertThat(
            run("compare", "long-list", "--scale=0.001", "--gc=copying", "--repeats=3", "--details")
                .out())
        .contains("MMU are each the median of 3 runs; p50 to longest cover the pauses of all 3");
  }

  @Test
  void layoutCountsRegions() throws IOException {
    assertThat(run("layout", "-XX:+UseG1GC", "-Xmx3g").out()).contains("1,536 regions of 2 MB");
    assertThat(
            run("layout", "-XX:+UseG1GC", "-Xmx3g", "--json").json().at("/regions/count").asInt())
        .isEqualTo(1536);
    assertThat(run("layout", "--json").json().has("regions")).isFalse();
  }

  @Test
  void layoutNeedsNoHeap() {
    assertThat(run("layout", "--gc", "copying", "-XX:+UseSerialGC", "-Xmx1t").out())
        .containsPattern("semispace-1 +512 GB +512 GB +549,755,813,888");
  }

  @Test
  void noticesGoToStandardError() throws IOException {
    Result result = run("layout", "--gc=mark-sweep", "-XX:SurvivorRatio=4", "--json");
    assertThat(result.json().get("collector").asText()).isEqualTo("mark-sweep");
    assertThat(result.err()).contains("SurvivorRatio");
  }

  @Test
  void theVersionNamesTheJdk() {
    assertThat(run("--version").out()).startsWith("jvm-memory ").contains(" " + Runtime.version());
  }

  @Test
  void listsCollectors() throws IOException {
    JsonNode collectors = run("collectors", "--json").json();
    assertThat(collectors.findValuesAsText("name"))
        .contains("copying", "generational", "mark-compact", "mark-sweep");
    assertThat(collectors.get(0).get("capabilities").toString()).contains("\"moving\"");
  }

  @Test
  void comparesEveryWorkloadOnEveryCollector() throws IOException {
    JsonNode report = run("compare", "--scale", "0.07", "--seed", "-5", "--json").json();
    assertThat(report.get("cells"))
        .hasSize(6 * Jvm.collectors().size())
        .filteredOn(run -> !run.get("collector").asText().equals("no-op"))
        .allSatisfy(
            run -> {
              assertThat(run.get("status").asText()).isEqualTo("ok");
              assertThat(run.findValue("collections").asLong()).isPositive();
            });
  }

  @Test
  void noOpRunningOutOfMemoryIsNoProblemToReport() {
    Result result = run("compare", "binary-trees", "--scale=0.07", "--gc=no-op,copying");
    assertThat(result.out())
        .containsPattern("no-op .* out of memory")
        .contains("no-op does not free all garbage");
    assertThat(result.err()).isEmpty();
  }

  private String pluginJar() throws IOException {
    Path jar = directory.resolve("my collectors.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/" + CollectorFactory.class.getName()));
      out.write(Unfinished.class.getName().getBytes(StandardCharsets.UTF_8));
    }
    return jar.toString();
  }

  @Test
  void aPlugInHasFlagsOfItsOwn() throws IOException {
    String flags = "-XX:+UseUnfinishedGC -XX:Polish=3 -Xmx8m";
    String jar = pluginJar();
    Result layout = run("layout", "--collector-path", jar, flags);
    assertThat(layout.exitCode()).isZero();
    assertThat(layout.out()).contains("heap").doesNotContain("eden");
    assertThat(layout.err()).isEmpty();

    Result compare =
        run(
            "compare",
            "long-list",
            "--scale=0.125",
            "--gc=copying,unfinished",
            "--collector-path",
            jar,
            flags);
    assertThat(compare.out()).containsPattern("copying +8 MB .* [\\d.]+ ms");
    assertThat(compare.err())
        .contains("Ignored -XX:Polish=3: the collector 'copying' has no use for it");
  }

  @Test
  void aFailureIsACell() throws IOException {
    Result result =
        run("compare", "long-list", "--scale=0.125", "-Xmx2m", "--collector-path", pluginJar());
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out())
        .containsPattern("copying +2 MB +out of memory")
        .containsPattern("mark-compact +2 MB .* [\\d.]+ ms")
        .containsPattern("unfinished +2 MB +failed");
    assertThat(result.err()).contains("not written yet");
  }

  @Test
  void choosesAHeapThatFitsTheTrace() throws IOException {
    String trace = write("a T1 O1 S40000000 N0\n+ T1 O1\na T1 O2 S16 N0\n");
    JsonNode report = run("replay", trace, "--json").json();
    assertThat(report.get("allocatedObjects").asLong()).isEqualTo(2);
    assertThat(report.get("liveObjects").asLong()).isEqualTo(1);
    assertThat(run("compare", trace, "--json").json().findValuesAsText("status"))
        .containsOnly("ok");
    assertRefused(
        run("replay", trace, "-Xmx16m"),
        ":1: out of memory (Java heap space); raise -Xmx above 16 MB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"replay", "compare"})
  void refusesAMalformedTrace(String command) throws IOException {
    String trace = write("a T1 O1 S16 N0\n+ T1\n");
    assertRefused(run(command, trace, "--json"), trace + ":2: ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                   | the commands are run, compare, replay
          frobnicate                           | frobnicate
          layout --frobnicate                  | --frobnicate
          layout -Xmxlots                      | lots
          layout --gc nope                     | the collectors are concurrent-mark-sweep, copying
          replay                               | FILE
          replay absent.trace                  | absent.trace: no such file
          compare nope                         | the workloads are binary-trees
          compare --scale 0                    | --scale
          compare -XX:Nope=1                   | Nope
          compare -Xmx64g                      | -Xmx
          collectors --collector-path no.jar   | no.jar: no such file
          collectors --collector-path pom.xml  | no collector is declared
          """)
  void refusesWrongUsage(String line, String message) {
    assertRefused(run(line.split(" ", -1)), message);
  }

  private static void assertRefused(Result result, String message) {
    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).hasLineCount(1).startsWith("jvm-memory: ").contains(message);
  }

  private String write(String trace) throws IOException {
    return Files.writeString(directory.resolve("test.trace"), trace).toString();
  }

  private static Result run(String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), args);
    return new Result(exitCode, out.toString(), err.toString());
  }

  @Test
  void ramFlagsSizeTheHeapOfAReplay() throws IOException {
    String trace = write("a T1 O1 S16 N0\n");
    JsonNode report = run("replay", trace, "-XX:MaxRAM=16m", "--json").json();
    assertThat(report.get("maxHeapBytes").asLong()).isEqualTo(8 << 20);
  }

  @Test
  void anAreaThatTheFlagsMakeTooSmallIsWrongUsage() throws IOException {
    StringBuilder shapes = new StringBuilder();
    for (int slots = 0; slots < 600; slots++) {
      shapes.append("a T1 O1 S" + (256 - slots / 60 * 8) + " N" + slots % 60 + "\n");
    }
    String trace = write(shapes.toString());
    assertRefused(run("replay", trace, "-XX:MaxStackMemory=1k"), "unable to create native thread");
    assertRefused(run("replay", trace, "-XX:MaxMetaspaceSize=130k"), "(Metaspace)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--add-opens|java.base/java.lang=ALL-UNNAMED|-Xmx20m",
        "--add-opens=java.base/java.lang=ALL-UNNAMED -Xmx20m",
        "--add-modules java.sql|-Xmx20m",
        "--enable-preview|-Xmx20m",
        "JAVA_OPTS=-Xmx20m",
        "export JAVA_OPTS=\"$JAVA_OPTS -Xmx20m\"",
        "ENV JAVA_OPTS -Xmx20m",
        "JAVA_OPTS: '-server -Xmx20m'"
      })
  void takesLongOptionsOfJavaAndPastedAssignments(String line) throws IOException {
    assertThat(run(("layout|" + line + "|--json").split("\\|", -1)).json())
        .isEqualTo(run("layout", "-Xmx20m", "--json").json());
  }
}
