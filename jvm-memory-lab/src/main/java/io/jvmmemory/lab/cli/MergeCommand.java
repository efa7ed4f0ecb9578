package io.jvmmemory.lab.cli;

import io.jvmmemory.lab.results.Results;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code jvm-memory merge}. */
@Command(name = "merge", description = "Join the shards of a comparison, or show a stored one.")
final class MergeCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", arity = "1..*", description = "The JSON that compare wrote.")
  List<Path> files = new ArrayList<>();

  @Mixin ResultsOutput output = new ResultsOutput();

  MergeCommand(Arguments arguments) {
    super(arguments);
  }

  @Override
  int run(CollectorCatalog catalog) {
    if (arguments.flags().stream().anyMatch(flag -> !flag.isBlank())) {
      notice("Ignored " + String.join(" ", arguments.flags()) + ": merge runs nothing.");
    }
    output.checkFiles();
    return output.deliver(Results.merge(files.stream().map(Results::read).toList()), this, catalog);
  }
}
