package io.jvmmemory.lab.cli;

import io.jvmmemory.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code replay --report}. Of several attempts in growing heaps, the last is reported. */
final class ReportedReplay implements AutoCloseable {
  private final Path input;
  private final List<String> flags;
  private final @Nullable ReportOutput output;

  /** Without a file, this records nothing. */
  ReportedReplay(Path input, @Nullable Path file, Subcommand command) {
    this.input = input;
    flags = command.arguments.flags();
    output = file == null || !Files.exists(input) ? null : new ReportOutput(file, command::notice);
  }

  /** Returns what {@code replay} does. */
  <T> T record(Jvm jvm, Supplier<T> replay) {
    if (output == null) {
      return replay.get();
    }
    return output.record(
        String.valueOf(input.getFileName()),
        flags,
        jvm,
        (report, recorder) -> {
          T result = replay.get();
          report.fact(ReportOutput.OUTCOME, "Completed");
          return result;
        });
  }

  @Override
  public void close() {
    if (output != null) {
      output.close();
    }
  }
}
