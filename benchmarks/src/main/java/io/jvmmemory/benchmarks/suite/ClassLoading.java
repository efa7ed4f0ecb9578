package io.jvmmemory.benchmarks.suite;

import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.LoaderSide;
import io.jvmmemory.benchmarks.work.SampleClass;
import io.jvmmemory.classes.JvmClass;
import io.jvmmemory.classes.JvmClassLoader;
import org.openjdk.jmh.annotations.Benchmark;

/** Creates a loader, defines one small class from its file, and drops both. The unit is a class. */
public class ClassLoading extends Comparison {
  private static final SampleClass SAMPLE = new SampleClass();

  @Benchmark
  public Class<?> baseline() {
    return SAMPLE.defineInHost();
  }

  @Benchmark
  public JvmClass model(LoaderSide side) {
    try (JvmClassLoader loader = side.newLoader()) {
      return SAMPLE.defineIn(loader);
    }
  }
}
