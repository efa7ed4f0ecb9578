package io.jvmmemory.lab.cli;

import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.options.Option;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** {@code jvm-memory collectors}. */
@Command(name = "collectors", description = "List the collectors and what they can do.")
final class CollectorsCommand extends Subcommand {
  record Entry(String name, List<String> capabilities, List<String> options) {}

  CollectorsCommand(Arguments arguments) {
    super(arguments);
  }

  @Override
  int run(CollectorCatalog catalog) throws IOException {
    newBuilder(catalog).configuration().notices().forEach(this::notice);
    List<Entry> entries = catalog.all().stream().map(CollectorsCommand::describe).toList();
    if (json) {
      printJson(entries);
    } else {
      Table table = new Table(2, "collector", "capabilities");
      entries.forEach(entry -> table.row(entry.name(), String.join(", ", entry.capabilities())));
      table.print(out());
    }
    return ExitCode.OK;
  }

  private static Entry describe(CollectorFactory collector) {
    return new Entry(
        collector.name(),
        collector.capabilities().stream()
            .sorted()
            .map(capability -> capability.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList(),
        collector.options().stream().map(Option::name).toList());
  }
}
