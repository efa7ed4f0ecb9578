package io.jvmmemory.benchmarks.harness;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One piece of work, done by a benchmark method named {@code baseline} on plain Java objects, and
 * by every other benchmark method of the class on the model.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 350, timeUnit = TimeUnit.MILLISECONDS)
public abstract class Comparison {
  /** The name of the method that the others are set against. */
  public static final String BASELINE = "baseline";
}
