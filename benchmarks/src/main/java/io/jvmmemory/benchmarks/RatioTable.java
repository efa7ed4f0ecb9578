package io.jvmmemory.benchmarks;

import static io.jvmmemory.benchmarks.Markdown.line;
import static io.jvmmemory.benchmarks.Markdown.number;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sets each measurement of the model beside its baseline, as a Markdown table. */
final class RatioTable {
  private static final String ABSENT = "-";

  private RatioTable() {}

  static String format(List<Measurement> results) {
    boolean withBytes =
        results.stream().anyMatch(result -> result.counters().containsKey(Measurement.HOST_BYTES));
    List<String> header =
        new ArrayList<>(
            List.of("Benchmark", "Parameters", "Model ns", "Baseline ns", "Model / baseline"));
    if (withBytes) {
      header.addAll(List.of("Model host bytes", "Baseline host bytes"));
    }
    StringBuilder table = new StringBuilder(line(header));
    table.append("| --- | --- |").append(" ---: |".repeat(header.size() - 2)).append('\n');
    for (Measurement model : results) {
      if (!model.isBaseline()) {
        table.append(line(cells(model, model.baselineIn(results)).subList(0, header.size())));
      }
    }
    return table.toString();
  }

  private static List<String> cells(Measurement model, Optional<Measurement> baseline) {
    return List.of(
        model.name(),
        model.describeParameters(),
        time(model),
        baseline.map(RatioTable::time).orElse(ABSENT),
        baseline.map(plain -> number(model.nanos() / plain.nanos())).orElse(ABSENT),
        bytes(model),
        baseline.map(RatioTable::bytes).orElse(ABSENT));
  }

  private static String time(Measurement result) {
    return number(result.nanos())
        + (Double.isNaN(result.error()) ? "" : " +/- " + number(result.error()));
  }

  private static String bytes(Measurement result) {
    Double bytes = result.counters().get(Measurement.HOST_BYTES);
    return bytes == null ? ABSENT : number(bytes);
  }
}
