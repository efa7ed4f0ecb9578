package io.jvmmemory.lab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.interpreter.Execution;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.interpreter.error.DeadlockException;
import io.jvmmemory.interpreter.error.LaunchException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.lab.report.steps.StepRecorder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code jvm-memory run}. Its grammar is that of {@code java}, so picocli has no part in it. */
final class RunCommand {
  static final String NAME = "run";
  static final String DESCRIPTION = "Run a Java program on the model, as java would.";

  /** The exit code of {@code java} for a program that it cannot start. */
  private static final int NOT_STARTED = 1;

  /** The exit code for a program that the interpreter has stopped. */
  private static final int STOPPED = 3;

  private static final String USAGE =
      """
      Usage: jvm-memory run [OPTION...] FILE.java [ARGUMENT...]
             jvm-memory run [OPTION...] MAIN-CLASS [ARGUMENT...]
             jvm-memory run [OPTION...] -jar FILE.jar [ARGUMENT...]
      %s
        -cp, -classpath, --class-path PATH
                                Directories, jars and dir/*. Default: $CLASSPATH or '.'.
        -DNAME=VALUE            Set a system property.
        -ea[:SCOPE], -da[:SCOPE], -esa, -dsa
                                Enable or disable assertions.
        --source RELEASE        Compile the file for this release, whatever its name.
        @FILE                   Read more options from a file.
        --gc NAME               Use this collector, overriding any flag.
        --collector-path JAR    Add the collectors that a jar or directory declares as services.
        --seed N                Choose how threads interleave. Default: 0.
        --max-steps N           Stop the program after this many bytecodes.
        --report FILE           Write an HTML report of the run, however it ends.
        -h, --help              Show this help.

      HotSpot flags, such as -Xmx20m, stand among the options, before the program.
      The exit code is the program's, 1 if it cannot start, or 3 if it is stopped.
      """;

  private final InputStream in;
  private final OutputStream out;
  private final OutputStream err;

  RunCommand(InputStream in, OutputStream out, OutputStream err) {
    this.in = in;
    this.out = out;
    this.err = err;
  }

  /** Returns a command line without the command's name, if it is for this command. */
  static Optional<List<String>> wordsOf(String... arguments) {
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i].equals(NAME)) {
        List<String> words = new ArrayList<>(List.of(arguments));
        words.remove(i);
        return Optional.of(words);
      } else if (!Arguments.isFlags(arguments[i].strip())) {
        break;
      }
    }
    return Optional.empty();
  }

  /** Returns the exit code. */
  int run(List<String> words) {
    try {
      RunLine line = new RunLine(words);
      if (line.help) {
        writerTo(out).append(USAGE.formatted(DESCRIPTION)).flush();
        return 0;
      }
      return run(line);
    } catch (LaunchException e) {
      writerTo(err).println(e.getMessage());
      return NOT_STARTED;
    } catch (UsageException | ConfigurationException | InvalidPathException e) {
      return fail(NOT_STARTED, e.getMessage());
    } catch (DeadlockException | UnsupportedFeatureException | UncheckedIOException e) {
      return fail(STOPPED, e.getMessage());
    } catch (JvmOutOfMemoryException e) {
      return fail(STOPPED, Main.tooLittleMemory(e));
    } catch (OutOfMemoryError e) {
      return fail(STOPPED, Main.HOST_OUT_OF_MEMORY);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int run(RunLine line) throws IOException {
    try (CollectorCatalog catalog = CollectorCatalog.open(line.collectorPath)) {
      Jvm.Builder runtime =
          new Arguments(line.runtimeFlags, List.of())
              .newBuilder()
              .output(writerTo(out))
              .errorOutput(writerTo(err));
      catalog.all().forEach(runtime::install);
      if (line.collector != null) {
        runtime.collector(catalog.named(line.collector));
      }
      Program program = line.program();
      if (line.hasMisplacedReport()) {
        notice(
            "--report is passed on to the program. For an HTML report, put it before the program.");
      }
      for (String flag : line.misplacedFlags()) {
        notice(flag + " is passed on to the program. For the JVM, put it before the program.");
      }
      writerTo(err).append(program.warnings()).flush();
      Interpreter interpreter = line.guestFlags.applyTo(Interpreter.of(program));
      interpreter.arguments(line.programArguments()).seed(line.seed).in(in).out(out).err(err);
      StepRecorder steps =
          line.report == null ? null : StepRecorder.start(program, interpreter, runtime, out, err);
      try (Execution execution = steps == null ? interpreter.start(runtime) : steps.execution()) {
        execution.jvm().configuration().notices().forEach(this::notice);
        Execution.Stop stop =
            steps == null || line.report == null
                ? execution.resume(line.maxSteps)
                : ReportedRun.resume(steps, line, line.report, this::notice);
        if (stop == Execution.Stop.EXITED) {
          return execution.exitCode().orElseThrow();
        }
        return fail(
            STOPPED, "Stopped by --max-steps " + line.maxSteps + ".\n" + execution.stackTrace());
      }
    }
  }

  private int fail(int exitCode, @Nullable String message) {
    notice(message);
    return exitCode;
  }

  private void notice(@Nullable String message) {
    writerTo(err).println("jvm-memory: " + message);
  }

  private static PrintWriter writerTo(OutputStream stream) {
    return new PrintWriter(stream, true, UTF_8);
  }
}
