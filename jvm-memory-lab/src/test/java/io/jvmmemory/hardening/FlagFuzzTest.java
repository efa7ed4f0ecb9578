package io.jvmmemory.hardening;

import static io.jvmmemory.hardening.Fuzzer.Outcome.ACCEPTED;
import static io.jvmmemory.hardening.Fuzzer.Outcome.REFUSED;
import static io.jvmmemory.hardening.Mutants.any;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.error.JvmStackOverflowException;
import io.jvmmemory.hardening.Fuzzer.Outcome;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Option;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any flags give a runtime that works, or a {@link ConfigurationException}. */
class FlagFuzzTest {
  private static final List<String> LINES =
      List.of(
          "-Xms64m -Xmx1g -Xmn16m -Xss512k -XX:SurvivorRatio=6 -XX:+UseSerialGC -XX:-UseTLAB",
          "export JAVA_OPTS=\"$JAVA_OPTS -XX:MaxRAM=4g -XX:MaxRAMPercentage=75.0 -Da='b c'\";",
          "ENV JAVA_OPTS -XX:+UseG1GC \\\r\n  -XX:MaxGCPauseMillis=200 # pauses\n-cp lib/a.jar -ea",
          "- \"JAVA_OPTS=-server -XX:Era=jdk6 -XX:PermSize=32m -XX:MaxPermSize=64m -verbose:gc\"",
          "-XX:+UseParallelGC -XX:ParallelGCThreads=4 -XX:NewRatio=3 -XX:ThreadStackSize=256",
          "-Xlog:gc*,gc+age=trace:file=gc-%p.log:uptime,tags:filecount=5,filesize=20m -Xlog:disable",
          "'-Xlog:gc+heap=debug:file=\"a:b\":none' -Xlog:gc=off:#2 -Xloggc:old.log -Xlog:async");

  /** The output's name is the part after the bar. */
  private static final List<String> LOGS =
      List.of(
          "gc*,gc+age=trace:uptime,level,tags:filecount=2,filesize=1k|gc-%p-%t-%hn.log",
          "all=debug,gc+phases*=off:time,utctime,pid,tid,hostname:filecount=0|100%",
          "gc:none:filesize=300,foldmultilines=true|a b",
          "gc+heap+exit,gc+cpu=info:timemillis,uptimenanos:|.0");

  private static final List<String> VALUES =
      List.of("0 1 2 3 7 16 50 99 100 128 1000 4k 64k 1m 5m 2147483647 8g 8388607t".split(" "));

  @TempDir Path directory;

  /** Resolving a configuration opens no file, whatever the flags name. */
  @Test
  void lines() throws InterruptedException {
    new Fuzzer(
            "flag lines",
            random -> Mutants.ofText(LINES, random),
            2,
            input -> refusable(Jvm.builder().flags(new String(input, UTF_8))::configuration))
        .run(1000);
  }

  @Test
  void logOptions() throws InterruptedException {
    new Fuzzer("log options", random -> Mutants.ofText(LOGS, random), 4, this::log).run(100);
  }

  @Test
  void optionsAtTheirEdges() throws ReflectiveOperationException, InterruptedException {
    List<Option<?>> common = new ArrayList<>();
    for (Field field : JvmOptions.class.getFields()) {
      common.add((Option<?>) field.get(null));
    }
    // These would write a file, or only take long.
    common.removeIf(option -> option.name().matches("HeapDump.*|StressGCInterval"));
    Workload workload = Workloads.lruCache(300, 4000, 1);
    long checksum;
    try (Jvm jvm = Jvm.create("-Xmx2m")) {
      checksum = workload.run(jvm);
    }
    new Fuzzer(
            "option values",
            random -> edges(common, random),
            256,
            input -> run(workload, checksum, new String(input, UTF_8)))
        .run(60);
  }

  /** Returns a collector's name, and flags for it. */
  private static byte[] edges(List<Option<?>> common, SplittableRandom random) {
    CollectorFactory collector = any(Jvm.collectors(), random);
    StringBuilder line = new StringBuilder(collector.name());
    line.append(" -XX:HeapAlignment=64k -XX:+VerifyAfterGC -Xmx");
    line.append(any(List.of("512k", "832k", "2m"), random));
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      boolean own = !collector.options().isEmpty() && random.nextBoolean();
      line.append(" -XX:").append(setting(any(own ? collector.options() : common, random), random));
    }
    return line.toString().getBytes(UTF_8);
  }

  private static String setting(Option<?> option, SplittableRandom random) {
    if (option.type() == Boolean.class) {
      return (random.nextBoolean() ? "+" : "-") + option.name();
    }
    List<?> values = option.type().isEnum() ? List.of(option.type().getEnumConstants()) : VALUES;
    return option.name() + "=" + any(values, random).toString().replace('_', '-');
  }

  private static Outcome run(Workload workload, long checksum, String line) {
    String[] parts = line.split(" ", 2);
    Jvm.Builder builder = Jvm.builder().collector(parts[0]).flags(parts[1]);
    return refusable(
        () -> {
          // A large heap takes what it was told to take.
          if (builder.configuration().geometry().reservedBytes() <= 8 << 20) {
            try (Jvm jvm = builder.output(Writer.nullWriter()).build()) {
              assertThat(workload.run(jvm)).isEqualTo(checksum);
              jvm.heap().collect();
            } catch (JvmOutOfMemoryException | JvmStackOverflowException tooSmall) {
              assertThat(tooSmall).message().isNotBlank();
            }
          }
        });
  }

  /**
   * The output is always the second field, and its name has no separator: it stays in the folder.
   */
  private Outcome log(byte[] input) throws IOException {
    String[] parts = (new String(input, UTF_8).replace("\"", "") + "|").split("\\|", 3);
    String[] fields = (parts[0] + ":").split(":", 2);
    String file = directory.resolve("log") + parts[1].replaceAll("[/\\\\:]", "");
    String flag = "-Xlog:" + fields[0] + ":file=\"" + file + "\":" + fields[1];
    Outcome outcome =
        refusable(
            () -> {
              try (Jvm jvm = Jvm.builder().flags(List.of("-Xmx2m", flag)).build()) {
                jvm.heap().collectYoung();
                jvm.heap().collect();
              } catch (UncheckedIOException nameTooLongToRotate) {
                assertThat(nameTooLongToRotate).hasMessageContaining("is incomplete");
              }
            });
    try (Stream<Path> files = Files.list(directory)) {
      for (Path written : files.toList()) {
        Files.delete(written);
      }
    }
    return outcome;
  }

  private static Outcome refusable(Runnable action) {
    try {
      action.run();
      return ACCEPTED;
    } catch (ConfigurationException e) {
      assertThat(e).message().isNotBlank();
      return REFUSED;
    }
  }
}
