package io.jvmmemory.observing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.BrokenJvmException;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code -Xlog} selects, how it decorates, and where it writes. */
class LogFlagsTest {
  @TempDir Path directory;

  /** What {@code java} runs for comparison. */
  static final class Collects {
    private Collects() {}

    public static void main(String[] args) {
      System.gc();
    }
  }

  static Stream<String> accepted() {
    return Stream.of(
        "-verbose:gc",
        "-Xlog:GC=INFO::UPTIME",
        "-Xlog:gc::tags,level,tid,pid,hn,un,tn,um,tm,u,utc,t",
        "-Xlog:gc+heap,gc+cpu::none -verbose:gc",
        "-Xlog:gc::uptime -Xlog:gc+cpu",
        "-Xlog:gc+phases*,gc+start=warning:#0",
        "-Xlog:gc*,gc+init=off,gc+metaspace=off,gc+heap+exit=off:stdout:level,tags",
        "-verbose:gc -Xlog:disable",
        "-Xlog:disable -Xlog:gc:stderr");
  }

  static Stream<String> refused() {
    return Stream.of(
        "-Xlog:gcc",
        "-Xlog:gc=loud",
        "-Xlog:gc=",
        "-Xlog:gc,",
        "-Xlog:gc+gc",
        "-Xlog:gc*+heap",
        "-Xlog:all*",
        "-Xlog:gc+heap+age+ref+start+exit",
        "-Xlog:gc::colour",
        "-Xlog:gc::none,uptime",
        "-Xlog:gc::uptime,",
        "-Xlog:gc:socket=x",
        "-Xlog:gc:#5",
        "-Xlog:gc:file=",
        "-Xlog:gc:file=\"x",
        "-Xlog:gc:x::filecount=1001",
        "-Xlog:gc:x::filecount",
        "-Xlog:gc:x::filesize=big",
        "-Xlog:gc:x::colour=red",
        "-Xloggc");
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void selectsAndDecoratesAsJavaDoes(String flags) throws IOException {
    assumeTrue(Runtime.version().feature() == 17);
    String real = new String(java(flags).getInputStream().readAllBytes(), UTF_8);
    assertThat(masked(logOf(flags))).isEqualTo(masked(real));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void refusesByName(String flag) {
    assertThatThrownBy(() -> Jvm.builder().flags(List.of(flag)).configuration())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(flag);
  }

  @Tag("acceptance")
  @ParameterizedTest
  @MethodSource("refused")
  void javaRefusesTheSame(String flag) throws IOException {
    assertThat(java(flag).onExit().join().exitValue()).isEqualTo(1);
  }

  @Test
  void olderFlagsStandForSelections() throws IOException {
    assertThat(masked(logOf("-XX:+PrintGC -Xlog:disable"))).isEqualTo(masked(logOf("-Xlog:gc")));
    String details = masked(logOf("-Xlog:gc*"));
    assertThat(masked(logOf("-XX:+PrintGCDetails"))).isEqualTo(details);
    assertThat(logOf("-XX:+PrintGCDetails -XX:-PrintGCDetails")).isEmpty();

    Path file = directory.resolve("a:b.log");
    assertThat(logOf(List.of("-XX:+PrintGCDetails", "-Xloggc:" + file))).isEmpty();
    assertThat(masked(Files.readString(file))).isEqualTo(details);
  }

  @Test
  void givesNoticeOfWhatItDoesNotLog() {
    String flags = "-Xlog:gc*,safepoint,class+load=debug,jit*=off -Xlog:async";
    assertThat(Jvm.builder().flags(flags).output(new StringBuilder()).configuration().notices())
        .satisfiesExactly(
            notice -> assertThat(notice).startsWith("Ignored safepoint "),
            notice -> assertThat(notice).startsWith("Ignored class+load=debug "),
            notice -> assertThat(notice).startsWith("Ignored -Xlog:async"));
    assertThat(Jvm.builder().flags("-verbose:gc").configuration().notices())
        .singleElement()
        .asString()
        .contains("Jvm.Builder.output");
  }

  @Test
  void createsNoFileThatWouldStayEmpty() {
    logOf(List.of("-Xlog:safepoint:" + quoted("safepoint.log")));
    Jvm.builder().flags(List.of("-Xlog:gc:" + quoted("gc.log"))).configuration();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void timeNeverRunsBackwards() {
    assertThat(logOf("-Xlog:gc*=trace::uptimenanos").lines())
        .map(line -> Long.valueOf(line.substring(1, line.indexOf("ns"))))
        .hasSizeGreaterThan(20)
        .isSorted();
  }

  @Test
  void keepsStandardErrorApart() {
    StringBuilder out = new StringBuilder();
    StringBuilder err = new StringBuilder();
    Jvm.builder().flags("-Xmx2m -Xlog:gc:stderr:none").output(out).errorOutput(err).build().close();
    assertThat(out).isEmpty();
    assertThat(err).hasToString("Using Serial\n");
  }

  @Test
  void namesFilesByProcessAndTime() throws IOException {
    logOf(List.of("-Xlog:gc:file=" + quoted("gc-%p-%t.log")));
    assertThat(files())
        .singleElement()
        .asString()
        .matches("gc-" + ProcessHandle.current().pid() + "-\\d{4}-\\d\\d-\\d\\d_(\\d\\d-?){3}.log");
  }

  @Test
  void keepsAnEarlierLogUnlessFileCountIsZero() throws IOException {
    Files.writeString(directory.resolve("gc.log"), "earlier");
    logOf(List.of("-Xlog:gc:" + quoted("gc.log")));
    logOf(List.of("-Xlog:gc:" + quoted("gc.log") + ":none:filecount=0"));
    assertThat(files()).containsExactly("gc.log", "gc.log.0");
    assertThat(directory.resolve("gc.log.0")).hasContent("earlier");
    assertThat(Files.readAllLines(directory.resolve("gc.log"))).hasSize(2);
  }

  @Test
  void rotatesWholeLinesThroughTheArchives() throws IOException {
    String flag = "-Xlog:gc:" + quoted("gc.log") + ":none:filecount=11,filesize=1K";
    try (Jvm jvm = Jvm.builder().flags(List.of("-Xmx2m", flag)).build()) {
      for (int i = 0; i < 300; i++) {
        jvm.heap().collect();
      }
    }
    assertThat(files()).hasSize(12).contains("gc.log", "gc.log.00", "gc.log.10");
    List<Integer> ids = new ArrayList<>();
    for (String name : files()) {
      assertThat(Files.size(directory.resolve(name))).isLessThan(1024 + 80);
      for (String line : Files.readAllLines(directory.resolve(name))) {
        ids.add(Integer.valueOf(line.replaceFirst("^GC\\((\\d+)\\) Pause Full .*ms$", "$1")));
      }
    }
    assertThat(ids).hasSizeBetween(200, 299).doesNotHaveDuplicates();
    assertThat(ids).allMatch(id -> id >= 300 - ids.size() && id < 300);
  }

  @Test
  void writesThroughALinkWithoutMovingIt() throws IOException {
    Path target = Files.writeString(directory.resolve("target"), "earlier\n");
    Files.createSymbolicLink(directory.resolve("link"), target);
    logOf(List.of("-Xlog:gc:" + quoted("link") + ":none:filesize=1"));
    assertThat(files()).containsExactly("link", "target");
    assertThat(Files.readString(target)).startsWith("earlier\nUsing Serial\nGC(0)");
  }

  @Test
  void refusesAFileThatCannotBeOpened() {
    for (String name : List.of("missing/gc.log", ".")) {
      assertThatThrownBy(() -> logOf(List.of("-Xlog:gc:" + quoted(name))))
          .isInstanceOf(ConfigurationException.class)
          .hasMessageStartingWith("Error opening log file '" + directory.resolve(name));
    }
  }

  @Test
  void reportsAFailedWriteOnClosingAndRunsUntilThen() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    Jvm jvm = Jvm.builder().flags("-Xmx2m -Xlog:gc").output(closed).build();
    assertThat(jvm.heap().collect().id()).isZero();
    assertThatThrownBy(jvm::close)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("incomplete");
    assertThatThrownBy(jvm::threads).hasMessageContaining("closed");
    jvm.close();
  }

  @Test
  void showsTheCollectionThatBrokeTheRuntime() {
    StringBuilder out = new StringBuilder();
    try (Jvm jvm = Jvm.builder().flags("-Xmx2m -Xlog:gc*::none").output(out).build()) {
      jvm.heap()
          .addListener(
              new CollectionListener() {
                @Override
                public void phaseStarted(String phase) {
                  throw new IllegalArgumentException(phase);
                }

                @Override
                public void collectionFinished(CollectionEvent event) {}
              });
      assertThatThrownBy(jvm.heap()::collect).isInstanceOf(BrokenJvmException.class);
    }
    assertThat(out).contains("GC(0) Pause Full (System.gc())\n").doesNotContain("eden space");
  }

  @Test
  void aSpacesNameCannotForgeALine() {
    StringBuilder out = new StringBuilder();
    SpaceSize space = SpaceSize.fixed("%s\nGC(9) Pause Full", 1 << 20);
    Jvm.builder()
        .flags("-Xlog:gc*")
        .collector("mark-sweep")
        .layout(options -> HeapGeometry.of(Generation.of(space)))
        .output(out)
        .build()
        .close();
    assertThat(out.toString().lines()).allMatch(line -> line.startsWith("["));
    assertThat(out).contains("%s?GC(9) Pause Full space 1024K");
  }

  private static String logOf(String flags) {
    return logOf(List.of(flags.split(" ", -1)));
  }

  private static String logOf(List<String> flags) {
    StringBuilder out = new StringBuilder();
    try (Jvm jvm = Jvm.builder().flags("-Xmx20m").flags(flags).output(out).build()) {
      jvm.heap().collect();
    }
    return out.toString();
  }

  private Process java(String flags) throws IOException {
    List<String> command = new ArrayList<>(List.of("-Xmx20m"));
    command.addAll(List.of(flags.split(" ", -1)));
    return ChildJvm.of(Collects.class, command).directory(directory.toFile()).start();
  }

  /** Numbers vary in width, and so does the padding after a decoration that is one. */
  private static String masked(String log) {
    return log.replaceAll("\\d+", "0").replaceAll("(0[mn]?s?) +]", "$1]");
  }

  private String quoted(String name) {
    return "\"" + directory.resolve(name) + "\"";
  }

  private List<String> files() throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
