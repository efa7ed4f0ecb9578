package io.jvmmemory.lab.cli;

import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.lab.report.Report;
import java.nio.file.Path;
import java.util.function.Consumer;

/** {@code run --report}. It is a class of its own so that a plain run loads nothing of reports. */
final class ReportedRun {
  private ReportedRun() {}

  /** Does what {@link Execution#resume(long)} does, and writes the report however that ends. */
  static Execution.Stop resume(
      Execution execution, RunLine line, Path file, Consumer<String> notices) {
    try (ReportOutput output = new ReportOutput(file, notices)) {
      Report report = output.set(new Report(line.title()));
      if (!line.runtimeFlags.isEmpty()) {
        report.fact("Flags", String.join(" ", line.runtimeFlags));
      }
      try {
        Execution.Stop stop = record(execution, line, report);
        report.fact(
            ReportOutput.OUTCOME,
            stop == Execution.Stop.EXITED
                ? "Exit code " + execution.exitCode().orElseThrow()
                : "Stopped by --max-steps");
        return stop;
      } catch (RuntimeException | OutOfMemoryError e) {
        report.fact(ReportOutput.OUTCOME, "Failed: " + e.getMessage());
        throw e;
      }
    }
  }

  /** Adds the views to the report, and runs the program under their recorders. */
  private static Execution.Stop record(Execution execution, RunLine line, Report report) {
    report.fact("Collector", execution.jvm().configuration().collector().name());
    return execution.resume(line.maxSteps);
  }
}
