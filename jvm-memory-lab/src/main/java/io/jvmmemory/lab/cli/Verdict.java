package io.jvmmemory.lab.cli;

import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.MinimumHeap;
import io.jvmmemory.lab.results.Plan;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Shard;
import io.jvmmemory.lab.results.Status;
import java.util.LinkedHashSet;
import java.util.Set;

/** What a reader of results must be told beside their figures, and whether they can be trusted. */
final class Verdict {
  private final Set<String> remarks = new LinkedHashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private boolean sound = true;

  /** The {@code leaking} collectors do not claim to free all garbage. */
  Verdict(Results results, Set<String> leaking) {
    Plan plan = results.plan();
    for (MinimumHeap minimum : results.minimumHeaps()) {
      if (minimum.message() != null) {
        problems.add(minimum.workload() + " on " + minimum.collector() + ": " + minimum.message());
      }
    }
    results.cells().forEach(cell -> judge(cell, plan, leaking));
    if (results.shard().equals(Shard.WHOLE)) {
      for (Plan.Subject workload : plan.workloads()) {
        if (results.cellsOf(workload.name()).stream().allMatch(cell -> cell.counts() == null)) {
          fault(workload.name() + ": no collector completed it");
        }
      }
    } else {
      remarks.add("This is shard " + results.shard() + ".");
    }
    if (results.cells().stream().anyMatch(cell -> cell.counts() != null)) {
      remarks.add(
          plan.repeats() == 1
              ? "Times are single samples: --repeats gives a median and a spread."
              : "Times are medians of " + plan.repeats() + ", and the spread is their range.");
      boolean differ =
          results.cells().stream().anyMatch(cell -> cell.status() == Status.WRONG_CHECKSUM);
      remarks.add(differ ? "The checksums DIFFER." : "The checksums of all completed runs agree.");
    }
  }

  /** Returns the lines that go under the table. */
  Set<String> remarks() {
    return remarks;
  }

  /** Returns the lines for standard error. */
  Set<String> problems() {
    return problems;
  }

  /** Returns false if a collector is at fault, or a workload gave nothing to compare. */
  boolean isSound() {
    return sound;
  }

  private void judge(Cell cell, Plan plan, Set<String> leaking) {
    String where = cell.workload() + " on " + cell.collector() + ": ";
    switch (cell.status()) {
      case OK -> {
        if (plan.overhead() && cell.times() != null && cell.times().overhead() == null) {
          problems.add(cell.workload() + ": no overhead, since no-op completed it in no heap");
        }
      }
      case OUT_OF_MEMORY -> {
        // In a sweep of heaps, running out in the small ones is a finding and no surprise.
        if (leaking.contains(cell.collector())) {
          remarks.add(
              cell.collector() + " does not free all garbage, so it may run out of memory.");
        } else if (plan.heaps().size() == 1 && !cell.heap().endsWith("x")) {
          problems.add(where + cell.message());
        }
      }
      case REFUSED -> problems.add(where + cell.message());
      case INTERRUPTED -> fault(where + cell.status().text());
      case FAILED -> fault(where + cell.message());
      case WRONG_CHECKSUM -> fault(where + "no majority shares its checksum " + cell.checksum());
    }
  }

  private void fault(String problem) {
    problems.add(problem);
    sound = false;
  }
}
