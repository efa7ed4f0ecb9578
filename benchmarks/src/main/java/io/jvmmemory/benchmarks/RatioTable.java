package io.jvmmemory.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Sets each measurement of the model beside its baseline, as a Markdown table. */
final class RatioTable {
  private static final String ABSENT = "-";

  private RatioTable() {}

  static String format(List<Measurement> results) {
    boolean withBytes = results.stream().anyMatch(result -> result.hostBytes().isPresent());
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
        Optional<Measurement> baseline =
            results.stream().filter(result -> result.isBaselineOf(model)).findFirst();
        table.append(line(cells(model, baseline).subList(0, header.size())));
      }
    }
    return table.toString();
  }

  private static List<String> cells(Measurement model, Optional<Measurement> baseline) {
    return List.of(
        model.comparison() + "." + model.method(),
        model.parameters().entrySet().stream()
            .map(Object::toString)
            .collect(Collectors.joining(", ")),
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
    return result.hostBytes().isPresent() ? number(result.hostBytes().getAsDouble()) : ABSENT;
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, value < 100 ? "%.2f" : "%.0f", value);
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
