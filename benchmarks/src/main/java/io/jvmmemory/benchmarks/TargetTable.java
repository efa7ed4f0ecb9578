package io.jvmmemory.benchmarks;

import static io.jvmmemory.benchmarks.Markdown.line;
import static io.jvmmemory.benchmarks.Markdown.number;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Sums up the measurements of each target, as a Markdown table. */
final class TargetTable {
  private record Case(Measurement measurement, double figure) {}

  private TargetTable() {}

  /** Leaves out the targets that none of the runs has measured. */
  static String format(List<Target> targets, List<List<Measurement>> runs) {
    StringBuilder table =
        new StringBuilder(
            line(
                List.of(
                    "Work",
                    "Cases",
                    "Geometric mean",
                    "Worst",
                    "At most",
                    "Met by",
                    "Worst case")));
    table.append("| --- | ---: | ---: | ---: | ---: | ---: | --- |\n");
    for (Target target : targets) {
      List<Case> cases = new ArrayList<>();
      for (List<Measurement> run : runs) {
        for (Measurement result : run) {
          if (target.covers().test(result)) {
            target
                .figure()
                .apply(result, run)
                .ifPresent(value -> cases.add(new Case(result, value)));
          }
        }
      }
      if (!cases.isEmpty()) {
        table.append(line(cells(target, cases)));
      }
    }
    return table.toString();
  }

  private static List<String> cells(Target target, List<Case> cases) {
    Case worst = Collections.max(cases, Comparator.comparingDouble(Case::figure));
    double meanLog =
        cases.stream().mapToDouble(each -> Math.log(each.figure())).sum() / cases.size();
    return List.of(
        target.work(),
        Integer.toString(cases.size()),
        number(Math.exp(meanLog)),
        number(worst.figure()),
        number(target.limit()),
        Long.toString(cases.stream().filter(each -> each.figure() <= target.limit()).count()),
        cases.size() == 1 ? "" : worst.measurement().describeParameters());
  }
}
