package io.jvmmemory.benchmarks;

import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.GraphSide;
import io.jvmmemory.benchmarks.harness.Side;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;

/**
 * The result of one benchmark method with one set of parameters, per unit of work.
 *
 * @param comparison the simple name of the benchmark's class
 * @param method the name of its method
 * @param parameters its parameters, except the heap size that the whole run shares
 * @param nanos the mean time
 * @param error half the width of JMH's 99.9% confidence interval, or NaN after too few iterations
 * @param hostBytes what the host allocated, if {@code -prof gc} was on
 */
record Measurement(
    String comparison,
    String method,
    Map<String, String> parameters,
    double nanos,
    double error,
    OptionalDouble hostBytes) {

  static Measurement of(RunResult run) {
    BenchmarkParams params = run.getParams();
    Map<String, String> parameters = new TreeMap<>();
    params.getParamsKeys().forEach(key -> parameters.put(key, params.getParam(key)));
    parameters.remove(Side.HEAP_MB);
    // @OperationsPerInvocation is a constant, so it cannot follow a parameter.
    double units = Double.parseDouble(parameters.getOrDefault(GraphSide.OBJECTS, "1"));

    String name = params.getBenchmark();
    int method = name.lastIndexOf('.');
    Result<?> time = run.getPrimaryResult();
    Result<?> bytes = run.getSecondaryResults().get("gc.alloc.rate.norm");
    return new Measurement(
        name.substring(name.lastIndexOf('.', method - 1) + 1, method),
        name.substring(method + 1),
        parameters,
        time.getScore() / units,
        time.getScoreError() / units,
        bytes == null ? OptionalDouble.empty() : OptionalDouble.of(bytes.getScore() / units));
  }

  boolean isBaseline() {
    return method.equals(Comparison.BASELINE);
  }

  /** A baseline serves the methods of its class that ran with the same values of its parameters. */
  boolean isBaselineOf(Measurement model) {
    return isBaseline()
        && comparison.equals(model.comparison)
        && model.parameters.entrySet().containsAll(parameters.entrySet());
  }
}
