package io.jvmmemory.lab.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jvmmemory.Jvm;
import io.jvmmemory.internal.AtomicFile;
import io.jvmmemory.lab.report.Report;
import io.jvmmemory.lab.report.run.RunRecorder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The file of {@code --report}, which is written when this is closed or the process is stopped. */
final class ReportOutput implements AutoCloseable {
  static final String OUTCOME = "Outcome";

  private static final String OPENING = "<!DOCTYPE html>";

  private final Path file;
  private final StopHook onStop;
  private @Nullable Report pending;

  ReportOutput(Path file, Consumer<String> notices) {
    this.file = file;
    check(file);
    onStop = new StopHook(this::writeInterrupted, notices);
  }

  /**
   * Refuses a file that cannot be written, and one that holds something other than HTML. Otherwise
   * a slip such as {@code compare --report app.hprof} would destroy the input.
   */
  static void check(Path file) {
    if (file.toString().matches("(?is).*\\.(json|csv)")) {
      throw new UsageException("--report " + file + ": a report is HTML, so name a .html file");
    }
    try {
      AtomicFile.checkWritable(file);
      if (Files.exists(file) && !isEmptyOrHtml(file)) {
        throw new UsageException(
            "the report would replace " + file + ", which is not HTML: name a .html file");
      }
    } catch (IOException e) {
      throw UsageException.cannotWrite(file, e);
    }
  }

  private static boolean isEmptyOrHtml(Path file) throws IOException {
    if (file.toString().matches("(?is).*\\.html?")) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return OPENING.startsWith(new String(in.readNBytes(OPENING.length()), ISO_8859_1));
    }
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
    try (onStop) {
      write();
    }
  }

  private synchronized void writeInterrupted() {
    if (pending != null) {
      pending.fact(OUTCOME, "Interrupted");
    }
    write();
  }

  private synchronized void write() {
    Report report = pending;
    pending = null;
    try {
      if (report != null) {
        report.writeTo(file);
      }
    } catch (IOException e) {
      throw UsageException.cannotWrite(file, e);
    }
  }
}
