package io.jvmmemory.lab.cli;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.interpreter.error.LaunchException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.lab.dump.DumpException;
import io.jvmmemory.lab.results.ResultsException;
import io.jvmmemory.lab.trace.TraceException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code jvm-memory} command. */
@Command(
    name = "jvm-memory",
    description = "Runs programs, workloads and traces on a model of the JVM's memory.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Version.class,
    footer = {
      "%nHotSpot flags, such as -Xmx20m, are typed as for java. For example:",
      "  jvm-memory run -Xmx20m --report run.html Main.java",
      "  jvm-memory compare lru-cache -Xmx24m --gc generational,immix"
    })
public final class Main {
  static final String HOST_OUT_OF_MEMORY =
      "the host JVM ran out of memory: lower -Xmx, or give the host a larger one,"
          + " in JVM_MEMORY_OPTS or before -jar";

  /** Stands for {@link RunCommand} in the list of commands. */
  @Command(name = RunCommand.NAME, description = RunCommand.DESCRIPTION)
  static final class RunEntry implements Runnable {
    @Override
    public void run() {
      throw new UsageException("'run' must come before its options");
    }
  }

  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @CommandLine.Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Main() {}

  /**
   * Runs a command, and exits with 0, with 1 if a collector is at fault, or with 2 if the input is.
   * A program that is run has its own exit code.
   */
  public static void main(String[] args) {
    Optional<List<String>> words = RunCommand.wordsOf(args);
    if (words.isPresent()) {
      RunCommand command =
          new RunCommand(
              System.in,
              new FileOutputStream(FileDescriptor.out),
              new FileOutputStream(FileDescriptor.err));
      System.exit(command.run(words.get()));
    }
    System.exit(
        run(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            args));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    Arguments arguments = Arguments.split(args);
    CommandLine commandLine =
        new CommandLine(new Main())
            .addSubcommand(new RunEntry())
            .addSubcommand(new CompareCommand(arguments))
            .addSubcommand(new ReplayCommand(arguments))
            .addSubcommand(new MergeCommand(arguments))
            .addSubcommand(new LayoutCommand(arguments))
            .addSubcommand(new CollectorsCommand(arguments))
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler((e, unused) -> refuse(err, describe(e)))
            .setExecutionExceptionHandler((e, command, parsed) -> refuseIfInputIsWrong(err, e));
    try {
      return commandLine.execute(arguments.rest().toArray(String[]::new));
    } catch (OutOfMemoryError e) {
      return refuse(err, HOST_OUT_OF_MEMORY);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static String describe(ParameterException e) {
    CommandLine command = e.getCommandLine();
    Set<String> subcommands = command.getSubcommands().keySet();
    String advice =
        subcommands.isEmpty()
            ? "see 'jvm-memory " + command.getCommandName() + " --help'"
            : "the commands are " + String.join(", ", subcommands);
    return e.getMessage() + "; " + advice;
  }

  private static int refuseIfInputIsWrong(PrintWriter err, Exception e) throws Exception {
    if (e instanceof UsageException
        || e instanceof ConfigurationException
        || e instanceof ResultsException
        || e instanceof LaunchException
        || e instanceof UnsupportedFeatureException
        || e instanceof InvalidPathException
        || e instanceof DumpException
        || e instanceof UncheckedIOException
        || e instanceof TraceException) {
      return refuse(err, requireNonNull(e.getMessage()));
    }
    if (e instanceof JvmOutOfMemoryException exhausted) {
      return refuse(err, tooLittleMemory(exhausted));
    }
    throw e;
  }

  static String tooLittleMemory(JvmOutOfMemoryException e) {
    return "the flags leave the model too little memory (" + e.getMessage() + ")";
  }

  private static int refuse(PrintWriter err, String message) {
    err.println("jvm-memory: " + message);
    return ExitCode.USAGE;
  }
}
