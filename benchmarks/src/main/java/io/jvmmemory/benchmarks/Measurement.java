package io.jvmmemory.benchmarks;

import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.GraphSide;
import io.jvmmemory.benchmarks.harness.Side;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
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
 * @param counters the secondary results, such as {@link #HOST_BYTES} if {@code -prof gc} was on
 */
record Measurement(
    String comparison,
    String method,
    Map<String, String> parameters,
    double nanos,
    double error,
    Map<String, Double> counters) {
  /** What the host allocated. */
  static final String HOST_BYTES = "gc.alloc.rate.norm";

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
    Map<String, Double> counters = new TreeMap<>();
    run.getSecondaryResults()
        .forEach((key, result) -> counters.put(key, result.getScore() / units));
    return new Measurement(
        name.substring(name.lastIndexOf('.', method - 1) + 1, method),
        name.substring(method + 1),
        parameters,
        time.getScore() / units,
        time.getScoreError() / units,
        counters);
  }

  String name() {
    return comparison + "." + method;
  }

  String describeParameters() {
    return parameters.entrySet().stream().map(Object::toString).collect(Collectors.joining(", "));
  }

  boolean isBaseline() {
    return method.equals(Comparison.BASELINE);
  }

  /** A baseline serves the methods of its class that ran with the same values of its parameters. */
  Optional<Measurement> baselineIn(List<Measurement> run) {
    return run.stream()
        .filter(other -> other.isBaseline() && other.comparison.equals(comparison))
        .filter(other -> parameters.entrySet().containsAll(other.parameters.entrySet()))
        .findFirst();
  }
}
