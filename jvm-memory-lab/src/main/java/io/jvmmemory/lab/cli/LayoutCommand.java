package io.jvmmemory.lab.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.jvmmemory.Configuration;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.RegionGrid;
import io.jvmmemory.layout.SpaceSize;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** {@code jvm-memory layout}. It reserves no heap, so any size will do. */
@Command(
    name = "layout",
    description = "Print the sizes of the heap's spaces, or the layout of an object.",
    footer = Subcommand.FLAGS_FOOTER)
final class LayoutCommand extends Subcommand {
  record Report(
      String collector,
      List<SpaceSize> spaces,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable RegionGrid regions) {}

  @CommandLine.Option(names = "--gc", paramLabel = "NAME", description = "The collector.")
  @Nullable String collector;

  @CommandLine.Option(
      names = "--class",
      paramLabel = "NAME",
      description = "Lay out an instance of this class or array type.")
  @Nullable String className;

  @CommandLine.Option(
      names = {"-cp", "-classpath", "--class-path"},
      paramLabel = "PATH",
      description = "Where to find classes that the JDK lacks.")
  @Nullable String classPath;

  LayoutCommand(Arguments arguments) {
    super(arguments);
  }

  @Override
  int run(CollectorCatalog catalog) throws IOException {
    Configuration configuration = newBuilder(catalog, collector).configuration();
    configuration.notices().forEach(this::notice);
    if (className != null) {
      return printObject(ObjectLayoutReport.of(className, classPath));
    }
    if (classPath != null) {
      throw new UsageException("-cp needs --class NAME");
    }
    return printSpaces(configuration);
  }

  private int printObject(ObjectLayoutReport report) throws IOException {
    if (json) {
      printJson(report);
    } else {
      report.print(out());
    }
    return ExitCode.OK;
  }

  private int printSpaces(Configuration configuration) throws IOException {
    RegionGrid grid =
        configuration.geometry().generations().stream()
            .filter(generation -> generation.form() == Generation.Form.REGIONS)
            .map(generation -> RegionGrid.of(generation.spaces().get(0), configuration.options()))
            .findFirst()
            .orElse(null);
    Report report =
        new Report(configuration.collector().name(), configuration.geometry().spaces(), grid);
    if (json) {
      printJson(report);
      return ExitCode.OK;
    }
    Table table = new Table(1, "space", "initial", "maximum", "initial bytes", "maximum bytes");
    for (SpaceSize space : report.spaces()) {
      table.row(
          space.name(),
          Units.bytes(space.initialBytes()),
          Units.bytes(space.maxBytes()),
          Units.count(space.initialBytes()),
          Units.count(space.maxBytes()));
    }
    table.print(out());
    if (grid != null) {
      out().println();
      out()
          .println(
              Units.count(grid.count())
                  + " regions of "
                  + Units.bytes(grid.regionBytes())
                  + ", each free, eden, survivor, old or humongous as the need arises");
    }
    return ExitCode.OK;
  }
}
