package io.jvmmemory.lab.report.comparison;

import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.Counts;
import io.jvmmemory.lab.results.Plan;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Shard;
import io.jvmmemory.lab.results.Spread;
import io.jvmmemory.lab.results.Status;
import io.jvmmemory.lab.results.Times;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Results with chosen figures. */
final class Sweeps {
  private Sweeps() {}

  static Results of(
      List<String> workloads,
      List<String> collectors,
      List<String> heaps,
      Function<Plan.Place, Cell> cell) {
    List<Plan.Subject> subjects =
        workloads.stream().map(name -> new Plan.Subject(name, Map.of("seed", name))).toList();
    Plan plan = new Plan(subjects, collectors, heaps, List.of(), 1, 1, false);
    List<Cell> cells = plan.places(Shard.WHOLE).stream().map(cell).toList();
    return new Results(plan, Shard.WHOLE, List.of("a host"), List.of(), cells);
  }

  static Cell completed(Plan.Place place, double millis) {
    Times times =
        new Times(
            Spread.of(millis),
            Spread.of(1),
            1e6,
            List.of(new Times.Quantile(50, 0.5), new Times.Quantile(100, 1)),
            List.of(new Times.Utilisation(1, 0), new Times.Utilisation(10, 0.5)),
            null);
    Counts counts = new Counts(1, 2, 3, 4, 5, 6, 7, 8, 0.5, 10, List.of());
    return new Cell(
        place.workload(),
        place.collector(),
        place.heap(),
        1 << 20,
        Status.OK,
        null,
        "1",
        counts,
        times);
  }

  static Cell failed(Plan.Place place, String message) {
    return new Cell(
        place.workload(),
        place.collector(),
        place.heap(),
        1 << 20,
        Status.FAILED,
        message,
        null,
        null,
        null);
  }
}
