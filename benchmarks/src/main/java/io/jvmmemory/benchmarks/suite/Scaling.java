package io.jvmmemory.benchmarks.suite;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.scaling.Bench;
import io.jvmmemory.benchmarks.scaling.Job;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/**
 * Sets a job at ten times its usual size against the same job at that size. The unit is the usual
 * size, so time that grows with the job has the ratio 1, and time that grows with its square 10.
 */
@Fork(value = 1, jvmArgsAppend = "-Xmx3g")
// A baseline that is still being compiled would flatter the ratio.
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 4, time = 500, timeUnit = MILLISECONDS)
public class Scaling extends Comparison {
  @Benchmark
  public void baseline(Prepared prepared) throws IOException {
    prepared.run.once();
  }

  @Benchmark
  @OperationsPerInvocation(10)
  public void tenfold(Prepared prepared) throws IOException {
    prepared.run.once();
  }

  /** A job that is as many times its usual size as the benchmark has units. */
  public static class Prepared extends Side {
    @Param public Job job;

    private Bench bench;
    Job.Run run;

    @Setup
    public void start(BenchmarkParams params) throws IOException {
      bench = job.newBench(params.getOpsPerInvocation());
      run = job.prepare(bench);
    }

    @TearDown
    public void close() throws IOException {
      bench.close();
    }
  }
}
