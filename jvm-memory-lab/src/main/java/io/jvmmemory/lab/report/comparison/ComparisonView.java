package io.jvmmemory.lab.report.comparison;

import io.jvmmemory.lab.report.Report;
import io.jvmmemory.lab.report.View;
import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.MinimumHeap;
import io.jvmmemory.lab.results.Plan;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Shard;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Charts and a table of what an experiment found. A sweep too large for a page is sampled. */
public final class ComparisonView implements View {
  private static final int MAX_JSON_BYTES = 9_000_000;

  /** More than fit, so that a huge sweep is not turned into JSON only to be measured. */
  private static final int MAX_CELLS = 50_000;

  /** The value that {@code comparison.js} is given. */
  private record Data(
      List<Plan.Subject> workloads,
      List<String> heaps,
      List<String> collectors,
      int repeats,
      int cellsMeasured,
      List<MinimumHeap> minimumHeaps,
      List<Cell> cells) {}

  private final Results results;

  private ComparisonView(Results results) {
    this.results = results;
  }

  /** Returns a report that has this view, and says how the experiment was run. */
  public static Report reportOf(Results results) {
    Plan plan = results.plan();
    Report report = new Report("Comparison of collectors").add(new ComparisonView(results));
    if (!plan.flags().isEmpty()) {
      report.fact("Flags", String.join(" ", plan.flags()));
    }
    if (!results.shard().equals(Shard.WHOLE)) {
      report.fact("Shard", results.shard().toString());
    }
    return report
        .fact("Warm-ups", Integer.toString(plan.warmUps()))
        .fact("Repeats", Integer.toString(plan.repeats()))
        .fact("Host", String.join("; ", results.hosts()));
  }

  @Override
  public String id() {
    return "comparison";
  }

  @Override
  public String label() {
    return "Comparison";
  }

  @Override
  public Object data() {
    Plan plan = results.plan();
    Data data = select(plan.workloads(), plan.heaps(), plan.collectors());
    while (data.cells().size() > MAX_CELLS || Report.bytesOf(data) > MAX_JSON_BYTES) {
      if (data.heaps().size() > data.workloads().size()) {
        data = select(data.workloads(), everyOther(data.heaps()), data.collectors());
      } else if (data.workloads().size() > 1) {
        data = select(everyOther(data.workloads()), data.heaps(), data.collectors());
      } else if (data.collectors().size() > 1) {
        data = select(data.workloads(), data.heaps(), everyOther(data.collectors()));
      } else {
        return select(List.of(), List.of(), List.of());
      }
    }
    return data;
  }

  private Data select(List<Plan.Subject> workloads, List<String> heaps, List<String> collectors) {
    Set<String> workloadSet =
        workloads.stream().map(Plan.Subject::name).collect(Collectors.toSet());
    Set<String> heapSet = Set.copyOf(heaps);
    Set<String> collectorSet = Set.copyOf(collectors);
    return new Data(
        workloads,
        heaps,
        collectors,
        results.plan().repeats(),
        results.cells().size(),
        results.minimumHeaps().stream()
            .filter(minimum -> workloadSet.contains(minimum.workload()))
            .filter(minimum -> collectorSet.contains(minimum.collector()))
            .toList(),
        results.cells().stream()
            .filter(cell -> workloadSet.contains(cell.workload()) && heapSet.contains(cell.heap()))
            .filter(cell -> collectorSet.contains(cell.collector()))
            .toList());
  }

  private static <T> List<T> everyOther(List<T> items) {
    return IntStream.iterate(0, i -> i < items.size(), i -> i + 2).mapToObj(items::get).toList();
  }
}
