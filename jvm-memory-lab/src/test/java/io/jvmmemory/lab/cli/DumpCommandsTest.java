package io.jvmmemory.lab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netbeans.lib.profiler.heap.Heap;
import org.netbeans.lib.profiler.heap.HeapFactory;
import org.netbeans.lib.profiler.heap.Instance;
import org.netbeans.lib.profiler.heap.ThreadObjectGCRoot;

/** A guest runs out of memory, and its dump is replayed. */
class DumpCommandsTest {
  @TempDir static Path directory;

  private static Path dump;

  @BeforeAll
  static void runOutOfMemory() throws IOException {
    Path source =
        Files.writeString(
            directory.resolve("Leak.java"),
            """
            public class Leak {
              static Leak last;
              Leak before = last;
              long[] data = new long[1000];
              public static void main(String[] args) {
                while (true) last = new Leak();
              }
            }
            """);
    dump = directory.resolve("leak.hprof");
    Ran ran =
        Ran.onModel(
            "",
            List.of(
                "-Xmx6m",
                "-XX:+HeapDumpOnOutOfMemoryError",
                "-XX:HeapDumpPath=" + dump,
                source.toString()));
    assertThat(ran.out()).contains("Dumping heap to " + dump + " ...\nHeap dump file created");
    assertThat(ran.err()).contains("java.lang.OutOfMemoryError: Java heap space");
  }

  @Test
  void theDumpHasTheGuestsThreadAndStatics() throws IOException {
    Heap heap = HeapFactory.createHeap(dump.toFile());
    int chain = 0;
    for (Object link = heap.getJavaClassByName("Leak").getValueOfStaticField("last");
        link != null;
        link = ((Instance) link).getValueOfField("before")) {
      chain++;
    }
    assertThat(chain)
        .isGreaterThan(400)
        .isEqualTo(heap.getJavaClassByName("Leak").getInstancesCount() - 1);
    List<String> frames = new ArrayList<>();
    for (Object root : heap.getGCRoots()) {
      if (root instanceof ThreadObjectGCRoot thread) {
        Instance name = (Instance) thread.getInstance().getValueOfField("name");
        assertThat(name.getJavaClass().getName()).isEqualTo("java.lang.String");
        Arrays.stream(thread.getStackTrace()).forEach(frame -> frames.add(frame.toString()));
      }
    }
    assertThat(frames).containsSequence("Leak.<init>(Leak.java:4)", "Leak.main(Leak.java:6)");
  }

  @Test
  void theDefaultHeapFitsEveryCollector() throws IOException {
    Set<Long> live = new HashSet<>();
    for (CollectorFactory collector : Jvm.collectors()) {
      Ran ran = run("replay", dump.toString(), "--json", "--gc", collector.name());
      JsonNode report = new ObjectMapper().readTree(ran.out());
      assertThat(report.get("liveObjects").asLong())
          .isBetween(800L, report.get("allocatedObjects").asLong());
      assertThat(report.get("danglingReferences").asLong()).isZero();
      live.add(report.get("liveObjects").asLong());
    }
    assertThat(live).hasSize(1);
  }

  @Test
  void collectorsAreComparedOnADump() {
    Ran ran = run("compare", dump.toString(), "--gc", "copying,immix", "-Xmx24m");
    assertThat(ran.exitCode()).as(ran.err()).isZero();
    assertThat(ran.out()).contains("leak.hprof", "copying", "immix").doesNotContain("memory (");
  }

  @Test
  void aSmallHeapNamesOneThatFits() {
    Ran refused = run("replay", dump.toString(), "-Xmx2m", "--gc", "copying");
    assertThat(refused.exitCode()).isEqualTo(2);
    String advice = refused.err().substring(refused.err().lastIndexOf("-Xmx")).strip();
    assertThat(run("replay", dump.toString(), advice, "--gc", "copying").out()).contains("long[]");
  }

  @Test
  void aTruncatedDumpIsAnError() throws IOException {
    Path cut =
        Files.write(
            directory.resolve("cut.hprof"), Arrays.copyOf(Files.readAllBytes(dump), 54_321));
    Ran ran = run("replay", cut.toString(), "--json");
    assertThat(ran.exitCode()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err()).startsWith("jvm-memory: " + cut + ": offset 54321: truncated");
  }

  private static Ran run(String... words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode = Main.run(new PrintWriter(out), new PrintWriter(err), words);
    return new Ran(exitCode, out.toString(), err.toString());
  }
}
