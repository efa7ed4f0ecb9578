package io.jvmmemory.hardening;

import static io.jvmmemory.hardening.Fuzzer.Outcome.ACCEPTED;
import static io.jvmmemory.hardening.Fuzzer.Outcome.REFUSED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.classes.ClassDefinition;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.hardening.Fuzzer.Outcome;
import io.jvmmemory.lab.dump.DumpException;
import io.jvmmemory.lab.dump.HeapDump;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.ResultsException;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.lab.trace.TraceFile;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any file that the lab reads gives a result, or its reader's exception with the file's name. */
class FileFuzzTest {
  private static final String TRACE =
      """
      % a comment
      a T1 O1 S32 N2 C1
      + T1 O1
      a T2 O2 S1000 N3 C2\r
      a T2 O3 S16 N1 C1 % another
      w T2 P2 #0 O3 F16 S4 V0
      w T2 P3 #0 O2
      w T1 P1 #1 O2
      c T1 C1 F8 O3
      + T2 O1
      r T1 O1 F16 S8 V0
      s T1 C1 F8 S4 V1
      x T1 O1 L1
      a T1 O4 S200000 N0 C3
      + T1 O4
      - T1 O4
      a T1 O5 S200000 N0 C3
      - T1 O1
      c T1 C1 F8 O0
      """;
  private static final String CLASSES =
      "% names\nC1 I32 #2 java/util/Map\nC2 [Ljava/lang/Object;\n";
  private static final List<String> WORKLOADS =
      List.of(
          "allocate=16k; size=uniform(24, 256); lifetime=95% exponential(1k) + 5% forever",
          "name = mixed # a comment\nallocate = 8k\nseed = -7\nsize = 50% 48 + 50% pareto(24, 2.5)\r\n"
              + "lifetime = lognormal(2k, 1.5)");

  @TempDir Path directory;

  @Test
  void traces() throws InterruptedException {
    fuzzTraces("a.trace", random -> Mutants.ofText(List.of(TRACE), random), 150);
  }

  @Test
  void compressedTraces() throws InterruptedException {
    fuzzTraces("a.trace.gz", random -> damagedOrNot(TRACE.getBytes(UTF_8), random), 30);
  }

  @Test
  void namesOfATracesClasses() throws IOException, InterruptedException {
    Files.writeString(directory.resolve("a.trace"), TRACE);
    fuzzTraces("a.cls", random -> Mutants.ofText(List.of(CLASSES), random), 40);
  }

  private void fuzzTraces(String name, Function<SplittableRandom, byte[]> inputs, int count)
      throws InterruptedException {
    Path trace = directory.resolve(name.replace(".cls", ".trace"));
    fuzz(
        name, inputs, 8, count, TraceException.class, (file, jvm) -> new TraceFile(trace).run(jvm));
  }

  @Test
  void describedWorkloads() throws InterruptedException {
    new Fuzzer(
            "workloads", random -> Mutants.ofText(WORKLOADS, random), 8, FileFuzzTest::runIfShort)
        .run(300);
  }

  private static Outcome runIfShort(byte[] input) {
    Workload workload;
    try {
      workload = Workloads.described("a.workload", new String(input, UTF_8), 1);
    } catch (IllegalArgumentException e) {
      assertThat(e).hasMessageStartingWith("a.workload:");
      return REFUSED;
    }
    if (JvmOptions.MAX_HEAP_SIZE.parse(workload.parameters().get("allocate")) <= 1 << 20) {
      try (Jvm jvm = smallRuntime()) {
        workload.run(jvm);
      } catch (JvmOutOfMemoryException tooLarge) {
        assertThat(tooLarge).hasMessage("Java heap space");
      }
    }
    return ACCEPTED;
  }

  @Test
  void results() throws IOException, InterruptedException {
    List<String> samples;
    try (InputStream in = getClass().getResourceAsStream("results.json")) {
      samples = List.of(new String(in.readAllBytes(), UTF_8));
    }
    new Fuzzer(
            "results",
            random -> Mutants.ofText(samples, random),
            4,
            input -> {
              Path file = Files.write(directory.resolve("a.json"), input);
              return outcome(() -> use(Results.read(file)), ResultsException.class, file);
            })
        .run(200);
  }

  private static void use(Results results) {
    assertThat(results.toCsv().lines().count()).isGreaterThan(results.cells().size());
    try {
      assertThat(Results.merge(List.of(results)).toJson()).contains("formatVersion");
    } catch (ResultsException e) {
      assertThat(e).hasMessageContaining("shards");
    }
  }

  @Test
  void dumps() throws IOException, InterruptedException {
    byte[] dump = sampleDump();
    fuzzDumps("a.hprof", random -> Mutants.ofBytes(dump, random), 200);
  }

  @Test
  void compressedDumps() throws IOException, InterruptedException {
    byte[] dump = sampleDump();
    fuzzDumps("a.hprof.gz", random -> damagedOrNot(Mutants.ofBytes(dump, random), random), 50);
  }

  private void fuzzDumps(String name, Function<SplittableRandom, byte[]> inputs, int count)
      throws InterruptedException {
    fuzz(name, inputs, 4, count, DumpException.class, (file, jvm) -> HeapDump.read(file).run(jvm));
  }

  /** Writes each input to the file {@code name}, and has it read into a new runtime. */
  private void fuzz(
      String name,
      Function<SplittableRandom, byte[]> inputs,
      int fixedMb,
      int count,
      Class<?> documented,
      BiConsumer<Path, Jvm> reader)
      throws InterruptedException {
    new Fuzzer(
            name,
            inputs,
            fixedMb,
            input -> {
              Path file = Files.write(directory.resolve(name), input);
              try (Jvm jvm = smallRuntime()) {
                return outcome(() -> reader.accept(file, jvm), documented, file);
              }
            })
        .run(count);
  }

  private byte[] sampleDump() throws IOException {
    Path file = directory.resolve("sample.hprof");
    try (Jvm jvm = smallRuntime()) {
      jvm.methodArea()
          .define(ClassDefinition.named("Base").field("next", "LBase;").staticField("all", "J"));
      JvmClass type =
          jvm.methodArea().define(ClassDefinition.named("Item").extending("Base").field("on", "Z"));
      HandleScope scope = jvm.newThread("main").openScope();
      Handle items = scope.allocateArray(type.arrayClass(), 8);
      for (int i = 0; i < items.length(); i++) {
        Handle item = scope.allocate(type);
        item.set(type.field("next"), items.get(0));
        items.set(i, item);
        scope.allocateArray(jvm.methodArea().load("[" + "ZBCSIJFD".charAt(i)), 2);
      }
      jvm.heap().dump(file);
    }
    return Files.readAllBytes(file);
  }

  /** Compresses, and half of the time damages the compressed form. */
  private static byte[] damagedOrNot(byte[] plain, SplittableRandom random) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(plain);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return random.nextBoolean()
        ? packed.toByteArray()
        : Mutants.ofBytes(packed.toByteArray(), random);
  }

  private static Jvm smallRuntime() {
    return Jvm.create("-XX:HeapAlignment=64k -Xmx512k -XX:+VerifyAfterGC");
  }

  private static Outcome outcome(Runnable action, Class<?> documented, Path file) {
    try {
      action.run();
      return ACCEPTED;
    } catch (RuntimeException e) {
      if (!documented.isInstance(e)) {
        throw e;
      }
      assertThat(e).hasMessageStartingWith(file + ":");
      return REFUSED;
    }
  }
}
