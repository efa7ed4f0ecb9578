package io.jvmmemory.lab.cli;

import io.jvmmemory.lab.report.Report;
import java.io.IOException;
import java.nio.file.Path;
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
      Report.checkWritable(file);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
    onStop = new Thread(() -> writeInterrupted(notices), "report");
    Runtime.getRuntime().addShutdownHook(onStop);
  }

  /** Says what to write. Until this is called, the file is left alone. */
  synchronized Report set(Report report) {
    pending = report;
    return report;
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
    return new UsageException("cannot write the report " + file + ": " + e.getMessage());
  }
}
