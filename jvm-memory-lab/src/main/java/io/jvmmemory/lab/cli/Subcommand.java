package io.jvmmemory.lab.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.jvmmemory.Jvm;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** What all commands share: their flags, their collectors, and where their output goes. */
abstract class Subcommand implements Callable<Integer> {
  static final String FLAGS_FOOTER = "%nHotSpot flags, such as -Xmx20m, may stand anywhere.";

  @CommandLine.Option(names = "--json", description = "Print one JSON value and nothing else.")
  boolean json;

  @CommandLine.Option(
      names = "--collector-path",
      paramLabel = "JAR",
      description = "Add the collectors that a jar or directory declares as services.")
  List<Path> collectorPath = new ArrayList<>();

  @Spec @Nullable CommandSpec spec;

  final Arguments arguments;

  /** Those of the arguments that runtimes are built from. */
  Arguments runtimeFlags;

  Subcommand(Arguments arguments) {
    runtimeFlags = arguments;
    this.arguments = arguments;
  }

  /** Does the work, and returns the exit code. */
  abstract int run(CollectorCatalog catalog) throws IOException;

  /** Returns whether the command builds so many runtimes that logs and dumps would be of no use. */
  boolean ignoresDiagnostics() {
    return false;
  }

  @Override
  public final Integer call() throws IOException {
    if (ignoresDiagnostics() && arguments.asksForLog()) {
      notice("Ignored the logging flags: to log one run, use 'run' or 'replay'.");
    }
    if (ignoresDiagnostics() && arguments.asksForDump()) {
      notice("Ignored -XX:+HeapDumpOnOutOfMemoryError: to dump one run, use 'run' or 'replay'.");
    }
    try (CollectorCatalog catalog = CollectorCatalog.open(collectorPath)) {
      return run(catalog);
    }
  }

  /**
   * Returns a builder with the flags. What they print goes to standard error, beside the result.
   */
  Jvm.Builder newBuilder(CollectorCatalog catalog) {
    Jvm.Builder builder = runtimeFlags.sparingStandardOutput().newBuilder().output(err());
    catalog.all().forEach(builder::install);
    return ignoresDiagnostics()
        ? builder.flags(
            "-Xlog:disable -XX:-PrintGC -XX:-PrintGCDetails -XX:-HeapDumpOnOutOfMemoryError")
        : builder;
  }

  /** Returns a builder with the flags, and with the collector of {@code --gc} if that was given. */
  Jvm.Builder newBuilder(CollectorCatalog catalog, @Nullable String collector) {
    Jvm.Builder builder = newBuilder(catalog);
    return collector == null ? builder : builder.collector(catalog.named(collector));
  }

  PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  void printJson(Object value) throws IOException {
    out().println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(value));
  }

  void notice(String message) {
    err().println("jvm-memory: " + message);
  }

  private PrintWriter err() {
    return requireNonNull(spec).commandLine().getErr();
  }
}
