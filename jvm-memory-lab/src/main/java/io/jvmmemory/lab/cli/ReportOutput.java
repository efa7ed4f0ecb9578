package io.jvmmemory.lab.cli;

import io.jvmmemory.Jvm;
import io.jvmmemory.lab.files.AtomicFile;
import io.jvmmemory.lab.files.FileErrors;
import io.jvmmemory.lab.report.Report;
import io.jvmmemory.lab.report.run.RunRecorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The file of {@code --report}, which is written when this is closed or the process is stopped. */
final class ReportOutput implements AutoCloseable {
  static final String OUTCOME = "Outcome";

  private final Path file;
  private final Thread onStop;
  private @Nullable Report pending;

  /** Refuses a file that cannot be written. */
  ReportOutput(Path file, Consumer<String> notices) {
    this.file = file;
    try {
      AtomicFile.checkWritable(file);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
    onStop = new Thread(() -> writeInterrupted(notices), "report");
    Runtime.getRuntime().addShutdownHook(onStop);
  }

  /**
   * Records what {@code run} does, in place of any earlier run. Without one, nothing is written.
   */
  <T> T record(String title, List<String> flags, Jvm jvm, BiFunction<Report, RunRecorder, T> run) {
    Report report = new Report(title).fact("Collector", jvm.configuration().collector().name());
    report.fact("Heap", Units.bytes(HeapSearch.maxHeapBytes(jvm.configuration())));
    if (!flags.isEmpty()) {
      report.fact("Flags", String.join(" ", flags));
    }
    try (RunRecorder recorder = RunRecorder.start(jvm)) {
      synchronized (this) {
        pending = report.add(recorder);
      }
      return run.apply(report, recorder);
    } catch (RuntimeException | OutOfMemoryError e) {
      report.fact(OUTCOME, "Failed: " + e.getMessage());
      throw e;
    }
  }

  @Override
  public void close() {
    try {
      write();
    } finally {
      try {
        Runtime.getRuntime().removeShutdownHook(onStop);
      } catch (IllegalStateException stopping) {
        // The hook has started, and finds nothing left to write.
      }
    }
  }

  private synchronized void writeInterrupted(Consumer<String> notices) {
    try {
      if (pending != null) {
        pending.fact(OUTCOME, "Interrupted");
      }
      write();
    } catch (UsageException e) {
      notices.accept(String.valueOf(e.getMessage()));
    }
  }

  private synchronized void write() {
    Report report = pending;
    pending = null;
    try {
      if (report != null) {
        report.writeTo(file);
      }
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  private UsageException cannotWrite(IOException e) {
    return new UsageException("cannot write " + file + ": " + FileErrors.describe(e));
  }
}
