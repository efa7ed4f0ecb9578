package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.Commands;
import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.work.LongTrace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Runs {@code ./jvm-memory replay} as a process, on 10 million lines. The unit is one line. */
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@OperationsPerInvocation(TraceReplay.LINES)
public class TraceReplay extends Comparison {
  static final int LINES = 10_000_000;

  @Benchmark
  public void model(Trace trace) throws IOException {
    String result =
        Commands.outputOf(List.of(Commands.launcher(), "replay", trace.file.toString(), "--json"));
    if (!result.replaceAll("\\s", "").contains("\"allocatedObjects\":" + trace.objects + ",")) {
      throw new IllegalStateException("Expected " + trace.objects + " objects, not " + result);
    }
  }

  /** The file. */
  public static class Trace extends Side {
    Path file;
    int objects;

    @Setup
    public void write() throws IOException {
      file = Files.createTempFile("benchmark", ".trace");
      objects = LongTrace.write(file, LINES);
    }

    @TearDown
    public void delete() throws IOException {
      Files.delete(file);
    }
  }
}
