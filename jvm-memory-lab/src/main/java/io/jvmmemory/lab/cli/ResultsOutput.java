package io.jvmmemory.lab.cli;

import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.lab.files.AtomicFile;
import io.jvmmemory.lab.files.FileErrors;
import io.jvmmemory.lab.results.Results;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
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
      names = "--details",
      description = "Print a table of all counts and one of all times.")
  boolean details;

  /** Refuses a file that cannot be written, before hours are spent on what goes in it. */
  void checkFiles() {
    for (Path file : files) {
      format(file);
      try {
        AtomicFile.checkWritable(file);
      } catch (IOException e) {
        throw unwritable(file, e);
      }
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
    for (Path file : files) {
      try {
        AtomicFile.write(file, format(file).apply(results));
      } catch (IOException e) {
        throw unwritable(file, e);
      }
    }
    return verdict.isSound() ? ExitCode.OK : ExitCode.SOFTWARE;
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

  private static UsageException unwritable(Path file, IOException cause) {
    return new UsageException("cannot write " + file + ": " + FileErrors.describe(cause));
  }
}
