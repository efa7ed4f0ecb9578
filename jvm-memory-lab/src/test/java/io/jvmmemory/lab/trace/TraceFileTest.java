package io.jvmmemory.lab.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.lab.trace.TraceException.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFileTest {
  private static final String SMALL = "-Xmx2m";
  private static final String STRESS = "-Xmx2m -XX:StressGCInterval=1";

  @TempDir Path directory;

  static Stream<String> collectors() {
    return Jvm.collectors().stream()
        .filter(gc -> gc.capabilities().contains(Capability.COMPLETE))
        .map(CollectorFactory::name);
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void keepsExactlyWhatIsReachable(String collector) throws IOException {
    assertReachable(new RandomTrace(1, 60_000, 1), collector, SMALL);
    assertReachable(new RandomTrace(2, 60_000, 1L << 40), collector, SMALL);
    assertReachable(new RandomTrace(3, 2_000, 8), collector, STRESS);
  }

  @ParameterizedTest
  @CsvSource({"-XX:+UseEpsilonGC, no-op", "-XX:-CollectCycles, reference-counting"})
  void garbageThatTheCollectorKeepsIsNotLive(String flags, String collector) throws IOException {
    RandomTrace trace = new RandomTrace(1, 20_000, 1);
    try (Jvm jvm = Jvm.builder().flags("-Xmx32m " + flags).collector(collector).build()) {
      ReplayResult result = write(trace.text.toString()).replay(jvm);
      assertThat(result.liveObjects()).isEqualTo(trace.liveObjects()).isLessThan(trace.allocated);
      assertThat(result.liveTraceBytes()).isEqualTo(trace.liveBytes());
    }
  }

  private void assertReachable(RandomTrace trace, String collector, String flags)
      throws IOException {
    try (Jvm jvm = Jvm.builder().flags(flags).collector(collector).build()) {
      ReplayResult result = write(trace.text.toString()).replay(jvm);
      assertThat(result.allocatedObjects()).isEqualTo(trace.allocated);
      assertThat(result.liveObjects()).isEqualTo(trace.liveObjects());
      assertThat(result.liveTraceBytes()).isEqualTo(trace.liveBytes());
      assertThat(result.notices()).isEmpty();
      assertThat(jvm.heap().statistics().collections()).isGreaterThan(2);
      assertThat(jvm.heap().collect().survivors()).as("left behind").isZero();
    }
  }

  /** Lines are separated by semicolons. Every allocation collects. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          never rooted        | 0 | a T1 O1 S16 N0
          rooted late         | 2 | a T1 O1 S16 N0;a T2 O2 S16 N0;a T1 O3 S16 N0;+ T1 O1;+ T2 O2
          cycle of newborns   | 2 | a T1 O1 S16 N1;a T1 O2 S16 N1;w P1 #0 O2;w P2 #0 O1;a O3 S8 N0;+ O2
          multiset            | 1 | a T1 O1 S16 N0;+ T1 O1;+ T1 O1;- T1 O1
          two threads' roots  | 0 | a T1 O1 S16 N0;+ T1 O1;+ T2 O1;+ T2 O1;- T1 O1;+ T2 O1;- T2 O1;- T2 O1;- T2 O1
          root with no thread | 0 | a T7 O1 S16 N0;+ O1;- T7 O1
          cleared static      | 1 | a T1 O1 S16 N0;c C1 F8 O1;a O2 S16 N0;c C2 F8 O2;c C1 F8 O0
          reused id           | 2 | a T1 O1 S16 N0;c C1 F0 O1;a T1 O1 S16 N0;+ T1 O1
          zombie still there  | 1 | a T1 O1 S16 N0;+ T1 O1;- T1 O1;+ T1 O1
          S too small for N   | 2 | a T1 O1 S0 N500;+ O1;a O2 S1 N3;w P1 #499 O2;w P2 #2 O1
          largest id          | 1 | a T1 O9223372036854775807 S16 N0;+ O9223372036854775807
          lock                | 0 | a T1 O1 S16 N0;x T1 O1 L1
          """)
  void countsIrregularTraces(String what, long live, String lines) throws IOException {
    ReplayResult result = replay(lines.replace(';', '\n'), STRESS);
    assertThat(result.liveObjects()).as(what).isEqualTo(live);
    assertThat(result.notices()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          q T1 O1                      | unknown operation 'q'
          alloc T1                     | unknown operation 'alloc'
          a T1 O2 S16                  | needs the attribute N
          a T1 O2 S1x N0               | malformed attribute 'S1x'
          a T1 O2 S N0                 | malformed attribute 'S'
          a T1 O2 S-16 N0              | 'S-16' may not be negative
          a T1 O2 O3 S16 N0            | O is given twice
          a T1 O0 S16 N0               | O0 is null
          a T1 O2 S4294967312 N0       | above the limit of 2147483647
          a T1 O2 S16 N2147483647      | above the limit of 536870912
          + T1 O18446744073709551617   | above the limit of 9223372036854775807
          a T1 O1 S16 N0               | object 1 is allocated again
          w T1 P1 #2 O1                | slot 2 is out of range
          w T1 P1 #4294967296 O1       | slot 4294967296 is out of range
          w T1 P1 #0 O5                | object 5 was never allocated
          r T1 O5                      | object 5 was never allocated
          s T1 F8                      | needs the attribute O, P or C
          """)
  void namesTheFileAndLineOfAnError(String line, String problem) {
    assertThatThrownBy(() -> replay("% comment\r\na T1 O1 S64 N2\r\n\r\n+ T1 O1\r\n" + line, SMALL))
        .isInstanceOfSatisfying(
            TraceException.class, e -> assertThat(e.kind()).isEqualTo(Kind.INVALID))
        .hasMessageStartingWith(directory.resolve("test.trace") + ":5: ")
        .hasMessageContaining(problem);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 30_000})
  void refusesAZombieWhetherOrNotItIsStillRemembered(int objects) {
    String garbage = repeat(objects + 1, id -> "a T1 O" + id + " S200 N0\n+ O" + id + "\n- O" + id);
    assertThatThrownBy(() -> replay(garbage + "r T1 O1", objects == 1 ? STRESS : SMALL))
        .isInstanceOfSatisfying(
            TraceException.class, e -> assertThat(e.kind()).isEqualTo(Kind.ZOMBIE))
        .hasMessageContaining(":" + (3 * objects + 4) + ": object 1 was collected,");
  }

  @Test
  void garbageThatIsNeverRootedNeitherFillsTheHeapNorCostsAnotherThreadItsObject()
      throws IOException {
    String garbage = repeat(40_000, id -> "a T1 O" + id + " S200 N0");
    assertThat(replay("a T2 O50000 S16 N0\n" + garbage + "+ T2 O50000", SMALL).liveObjects())
        .isEqualTo(1);
  }

  @Test
  void pointsOutAnEmptyFile() throws IOException {
    ReplayResult result = replay("", SMALL);
    assertThat(result.liveObjects()).isZero();
    assertThat(result.notices()).singleElement().asString().contains("without allocating");
  }

  @Test
  void reportsAFullHeap() {
    assertThatThrownBy(
            () -> replay(repeat(100, id -> "a T1 O" + id + " S100000 N0\n+ O" + id), SMALL))
        .isInstanceOfSatisfying(
            TraceException.class, e -> assertThat(e.kind()).isEqualTo(Kind.OUT_OF_MEMORY));
  }

  @Test
  void ignoresAndReportsTheRemovalOfAnAbsentRoot() throws IOException {
    ReplayResult result = replay("a T1 O1 S16 N0\n+ T1 O1\n- T2 O1\n- T3 O1\n", SMALL);
    assertThat(result.liveObjects()).isEqualTo(1);
    assertThat(result.notices())
        .singleElement()
        .asString()
        .contains(":3: object 1 is not a root of thread 2")
        .endsWith("2");
  }

  @ParameterizedTest
  @CsvSource({
    "0,0,16",
    "16,1,16",
    "17,0,24",
    "64,13,64",
    "64,14,72",
    "256,2,256",
    "257,2,264",
    "1000,0,1000",
    "8,100,416"
  })
  void objectsTakeTheirSizeWhereTheHeaderAllows(int size, int slots, long bytes)
      throws IOException {
    try (Jvm jvm = Jvm.create(SMALL)) {
      write("a T1 O1 S" + size + " N" + slots).replay(jvm);
      assertThat(jvm.heap().statistics().allocatedBytes()).isEqualTo(bytes);
    }
  }

  @Test
  void readsEveryWayOfSavingTheSameLines() throws IOException {
    // Long enough for line ends to straddle the reader's buffer.
    String clean = new RandomTrace(4, 30_000, 1).text.toString();
    ReplayResult expected = replay(clean, SMALL);
    for (String text :
        List.of(
            clean.replace("\n", "\r\n"),
            clean.replace("\n", "\r"),
            clean.replace(" ", " \t").replace("\n", " \n  ").strip(),
            clean.replace("\n", " % é\n"),
            "\uFEFF" + clean)) {
      assertThat(replay(text, SMALL)).isEqualTo(expected);
    }
    assertThat(replay(new TraceFile(compress(clean)), SMALL)).isEqualTo(expected);
  }

  @Test
  void refusesATruncatedArchive() throws IOException {
    Path file = compress(new RandomTrace(5, 2_000, 1).text.toString());
    byte[] whole = Files.readAllBytes(file);
    for (int length : new int[] {0, 5, whole.length / 2, whole.length - 1}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> replay(new TraceFile(file), SMALL))
          .hasMessageStartingWith(file.toString())
          .hasMessageContaining("truncated");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void reportsTheFirstErrorThoughParsingIsFurtherAhead(String newline) {
    String reads = "a T1 O1 S16 N0\n" + repeat(100_000, id -> id % 7 == 0 ? "" : "r O1");
    assertThatThrownBy(() -> replay((reads + "r O2\n?").replace("\n", newline), SMALL))
        .hasMessageContaining(":100002: object 2 was never allocated");
    assertThatThrownBy(() -> replay((reads + "?\nr O2").replace("\n", newline), SMALL))
        .hasMessageContaining(":100002: unknown operation '?'");
  }

  @Test
  void refusesAnEndlessLine() {
    assertThatThrownBy(() -> replay("\n" + "a".repeat(TraceText.MAX_LINE_BYTES), SMALL))
        .hasMessageContaining(":2: the line is longer than");
  }

  @Test
  void namesClassesFromTheFileBeside() throws IOException {
    TraceFile trace =
        new TraceFile(
            compress("a T1 O1 S40 N1 C1\n+ O1\na O2 S24 N0 C2\n+ O2\na O3 S16 N0 C3\n+ O3"));
    Files.writeString(directory.resolve("test.cls"), "C1 I40 #1 a/Node\r\n\r\nC2 I16 #0 [byte\r\n");
    assertThat(replay(trace, SMALL).liveClasses())
        .containsExactly(
            new ReplayResult.LiveClass("a/Node", 1, 40),
            new ReplayResult.LiveClass("[byte", 1, 24),
            new ReplayResult.LiveClass("C3", 1, 16));

    Files.writeString(directory.resolve("test.cls"), "C1 I40 #1 a/Node\nNode\n");
    assertThatThrownBy(() -> replay(trace, SMALL)).hasMessageContaining("test.cls:2: ");
  }

  private static String repeat(int count, IntFunction<String> lines) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(lines)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private ReplayResult replay(String text, String flags) throws IOException {
    return replay(write(text), flags);
  }

  private static ReplayResult replay(TraceFile trace, String flags) {
    try (Jvm jvm = Jvm.builder().flags(flags).collector("mark-compact").build()) {
      return trace.replay(jvm);
    }
  }

  private TraceFile write(String text) throws IOException {
    return new TraceFile(Files.writeString(directory.resolve("test.trace"), text));
  }

  private Path compress(String text) throws IOException {
    Path file = directory.resolve("test.trace.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return file;
  }
}
