package io.jvmmemory.gc.fidelity;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Flags, and the steps to run between two calls of {@code System.gc()}. A step that runs out of
 * memory is abandoned, and the next one runs.
 */
record Workload(List<String> flags, List<Step> steps) {
  static Workload parse(List<String> lines) {
    return new Workload(
        List.of(lines.get(0).split(" ", -1)), lines.stream().skip(1).map(Step::parse).toList());
  }

  Workload with(String flag) {
    return new Workload(Stream.concat(flags.stream(), Stream.of(flag)).toList(), steps);
  }

  @Override
  public String toString() {
    return String.join(" ", flags)
        + steps.stream().map(step -> "\n" + step).collect(Collectors.joining());
  }
}
