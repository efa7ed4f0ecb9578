package io.jvmmemory.benchmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * A limit that a figure of some measurements should stay within.
 *
 * @param work what is measured, and in which unit if the figure is no ratio
 * @param covers picks the measurements
 * @param figure gives the figure of one, from all of the run, unless it lacks what that needs
 */
record Target(
    String work,
    Predicate<Measurement> covers,
    BiFunction<Measurement, List<Measurement>, Optional<Double>> figure,
    double limit) {

  /** Sets the time against that of the baseline. */
  static Target ratio(String work, Predicate<Measurement> covers, double limit) {
    return new Target(
        work,
        covers,
        (model, run) -> model.baselineIn(run).map(plain -> model.nanos() / plain.nanos()),
        limit);
  }

  /**
   * Sets the time against that of {@code method}, or of its own if that is empty, with the same
   * parameters but those changed.
   */
  static Target against(
      String work,
      Predicate<Measurement> covers,
      String method,
      Map<String, String> changed,
      double limit) {
    return new Target(
        work,
        covers,
        (model, run) -> {
          Map<String, String> parameters = new HashMap<>(model.parameters());
          parameters.putAll(changed);
          return run.stream()
              .filter(other -> other.comparison().equals(model.comparison()))
              .filter(other -> other.method().equals(method.isEmpty() ? model.method() : method))
              .filter(other -> other.parameters().equals(parameters))
              .findFirst()
              .map(other -> model.nanos() / other.nanos());
        },
        limit);
  }

  static Target nanos(String work, Predicate<Measurement> covers, double limit) {
    return new Target(work, covers, (model, run) -> Optional.of(model.nanos()), limit);
  }

  static Target counter(String work, Predicate<Measurement> covers, String name, double limit) {
    return new Target(
        work, covers, (model, run) -> Optional.ofNullable(model.counters().get(name)), limit);
  }
}
