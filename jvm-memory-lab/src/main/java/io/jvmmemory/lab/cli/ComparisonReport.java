package io.jvmmemory.lab.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.jvmmemory.lab.compare.Comparison;
import io.jvmmemory.lab.compare.Outcome;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The comparisons of one command, as a table or as JSON. */
final class ComparisonReport {
  record Json(
      List<String> flags, double scale, long seed, boolean checksumsAgree, List<Run> runs) {}

  /** The checksum is text, since many readers of JSON round a 64-bit number. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  record Run(
      String workload,
      String collector,
      long maxHeapBytes,
      String status,
      @Nullable String checksum,
      @Nullable CostReport cost,
      @Nullable String message) {}

  private final List<String> flags;
  private final double scale;
  private final long seed;

  /** The collectors that do not claim to free all garbage, and so may well run out of memory. */
  private final Set<String> leaking;

  private final Set<String> leakedUntilFull = new TreeSet<>();
  private final List<List<Run>> runsByWorkload = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private boolean checksumsAgree = true;

  ComparisonReport(List<String> flags, double scale, long seed, Set<String> leaking) {
    this.leaking = leaking;
    this.flags = flags;
    this.scale = scale;
    this.seed = seed;
  }

  void add(Comparison comparison, long heapBytes) {
    String workload = comparison.workload();
    List<Run> runs = new ArrayList<>();
    StringJoiner checksums = new StringJoiner(", ");
    comparison
        .outcomes()
        .forEach(
            (collector, outcome) -> {
              if (outcome instanceof Outcome.Completed completed) {
                String checksum = Long.toHexString(completed.checksum());
                CostReport cost = CostReport.of(completed.cost());
                runs.add(new Run(workload, collector, heapBytes, "ok", checksum, cost, null));
                checksums.add(collector + " " + checksum);
              } else if (outcome instanceof Outcome.Failed failed) {
                String status = failed.outOfMemory() ? "out of memory" : "failed";
                runs.add(
                    new Run(workload, collector, heapBytes, status, null, null, failed.message()));
                String advice = failed.outOfMemory() ? "; raise -Xmx" : "";
                if (failed.outOfMemory() && leaking.contains(collector)) {
                  leakedUntilFull.add(collector);
                } else {
                  problems.add(workload + " on " + collector + ": " + failed.message() + advice);
                }
              }
            });
    runsByWorkload.add(runs);
    if (!comparison.checksumsAgree()) {
      checksumsAgree = false;
      problems.add(workload + ": the checksums differ: " + checksums);
    }
  }

  boolean checksumsAgree() {
    return checksumsAgree;
  }

  /** Returns a line for each run that failed, and each workload whose checksums differ. */
  List<String> problems() {
    return problems;
  }

  Json json() {
    return new Json(
        flags, scale, seed, checksumsAgree, runsByWorkload.stream().flatMap(List::stream).toList());
  }

  void print(PrintWriter out) {
    List<String> headings = new ArrayList<>(List.of("workload", "collector", "heap"));
    headings.addAll(CostReport.HEADINGS);
    Table table = new Table(2, headings);
    for (List<Run> runs : runsByWorkload) {
      table.row();
      for (Run run : runs) {
        List<String> cells =
            new ArrayList<>(
                List.of(run.workload(), run.collector(), Units.bytes(run.maxHeapBytes())));
        cells.addAll(run.cost() != null ? run.cost().cells() : List.of(run.status()));
        table.row(cells);
      }
    }
    table.print(out);
    out.println();
    leakedUntilFull.forEach(
        collector ->
            out.println(collector + " does not free all garbage, so it may run out of memory."));
    out.println(
        checksumsAgree ? "The checksums of all completed runs agree." : "The checksums DIFFER.");
  }
}
