package io.jvmmemory.lab.cli;

import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.lab.report.run.RunRecorder;
import io.jvmmemory.lab.report.steps.StepRecorder;
import java.nio.file.Path;
import java.util.function.Consumer;

/** {@code run --report}. It is a class of its own so that a plain run loads nothing of reports. */
final class ReportedRun {
  private static final long SHORTEST_SLICE = 500;
  private static final long LONGEST_SLICE = 1_000_000;
  private static final long SLICES_PER_DOUBLING = 50;

  private ReportedRun() {}

  /** Does what {@link Execution#resume(long)} does, and writes the report however that ends. */
  static Execution.Stop resume(
      StepRecorder steps, RunLine line, Path file, Consumer<String> notices) {
    Execution execution = steps.execution();
    try (ReportOutput output = new ReportOutput(file, notices)) {
      return output.record(
          line.title(),
          line.runtimeFlags,
          execution.jvm(),
          (report, recorder) -> {
            report.add(steps);
            Execution.Stop stop = resumeSampling(steps, line.maxSteps, recorder);
            String ending =
                stop == Execution.Stop.EXITED
                    ? "Exit code " + execution.exitCode().orElseThrow()
                    : "Stopped by --max-steps";
            report.fact(
                ReportOutput.OUTCOME,
                ending + steps.crash().map(crash -> ", after " + crash).orElse(""));
            return stop;
          });
    }
  }

  /** Runs in slices that grow with the run, so that short and long runs both get a curve. */
  private static Execution.Stop resumeSampling(
      StepRecorder steps, long maxSteps, RunRecorder recorder) {
    Execution execution = steps.execution();
    Execution.Stop stop;
    do {
      long slice =
          Math.min(LONGEST_SLICE, SHORTEST_SLICE + execution.steps() / SLICES_PER_DOUBLING);
      stop = steps.resume(Math.min(slice, maxSteps - execution.steps()));
      recorder.sample();
    } while (stop != Execution.Stop.EXITED && execution.steps() < maxSteps);
    steps.finish();
    return stop;
  }
}
