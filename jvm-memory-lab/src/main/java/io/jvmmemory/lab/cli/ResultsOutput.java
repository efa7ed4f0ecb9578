package io.jvmmemory.lab.cli;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.internal.AtomicFile;
import io.jvmmemory.lab.report.Report;
import io.jvmmemory.lab.report.comparison.ComparisonView;
import io.jvmmemory.lab.results.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** Where {@code compare} and {@code merge} put their results. */
final class ResultsOutput {
  @CommandLine.Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Also write the results to a .json or .csv file. May be repeated.")
  List<Path> files = new ArrayList<>();

  @CommandLine.Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Also write an HTML report.")
  @Nullable Path report;

  @CommandLine.Option(
      names = "--details",
      description = "Print a table of all counts and one of all times.")
  boolean details;

  /** Refuses a file that cannot be written, before hours are spent on what goes in it. */
  void checkFiles() {
    for (Path file : formats().keySet()) {
      try {
        AtomicFile.checkWritable(file);
      } catch (IOException e) {
        throw UsageException.cannotWrite(file, e);
      }
    }
    if (report != null) {
      ReportOutput.check(report);
    }
  }

  /** Prints and writes the results, and returns the exit code. */
  int deliver(Results results, Subcommand command, CollectorCatalog catalog) {
    Set<String> leaking =
        catalog.all().stream()
            .filter(collector -> !collector.capabilities().contains(Capability.COMPLETE))
            .map(CollectorFactory::name)
            .collect(Collectors.toSet());
    Verdict verdict = new Verdict(results, leaking);
    if (command.json) {
      command.out().print(results.toJson());
    } else {
      new ResultsTables(results).print(command.out(), details);
      verdict.remarks().forEach(command.out()::println);
    }
    command.out().flush();
    verdict.problems().forEach(problem -> command.notice(Table.printable(problem)));
    formats().forEach((file, format) -> write(file, format.apply(results)));
    return verdict.isSound() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  /** Writes only the report, since whoever reads a file of {@code --out} takes it to be whole. */
  void deliverInterrupted(Results results) {
    if (report != null) {
      Report page = ComparisonView.reportOf(results).fact(ReportOutput.OUTCOME, "Interrupted");
      write(report, page.toHtml());
    }
  }

  private static void write(Path file, String text) {
    try {
      AtomicFile.write(file, text);
    } catch (IOException e) {
      throw UsageException.cannotWrite(file, e);
    }
  }

  private Map<Path, Function<Results, String>> formats() {
    Map<Path, Function<Results, String>> formats = new LinkedHashMap<>();
    files.forEach(file -> formats.put(file, format(file)));
    if (report != null) {
      formats.put(report, results -> ComparisonView.reportOf(results).toHtml());
    }
    return formats;
  }

  private static Function<Results, String> format(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".json")) {
      return Results::toJson;
    }
    if (name.endsWith(".csv")) {
      return Results::toCsv;
    }
    throw new UsageException("--out " + file + ": the name must end in .json or .csv");
  }
}
