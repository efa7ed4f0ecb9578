package io.jvmmemory.lab.cli;

import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.dump.HeapDump;
import io.jvmmemory.lab.files.FileErrors;
import io.jvmmemory.lab.trace.TraceFile;
import io.jvmmemory.lab.workload.ProgramWorkload;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** The part of {@code compare}'s command line that says what to run. */
final class WorkloadChoice {
  @Parameters(
      paramLabel = "WORKLOAD|FILE",
      description = {
        "binary-trees, gcbench, lru-cache, fragmenting, cyclic-graphs, long-list,",
        "'allocate=64m; size=48; lifetime=exponential(1m)' or a .workload file of it,",
        "a trace, a heap dump, a .java file, a .jar file, or with -cp a main class.",
        "Default: all the workloads."
      })
  List<String> names = new ArrayList<>();

  @CommandLine.Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiply the built-in workloads' sizes and their default heap. Default: 1.")
  double scale = 1;

  @CommandLine.Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seed the workloads' random numbers and the programs' threads. Default: 1.")
  long seed = 1;

  @CommandLine.Option(
      names = {"-cp", "-classpath", "--class-path"},
      paramLabel = "PATH",
      description = "The class path of the programs.")
  @Nullable String classPath;

  @CommandLine.Option(
      names = "--arg",
      paramLabel = "ARGUMENT",
      description = "Add an argument for the programs.")
  List<String> programArguments = new ArrayList<>();

  private final GuestFlags guestFlags = new GuestFlags();
  private boolean hasProgram;

  /** Returns the workloads. Programs take their own flags from those given. */
  List<Workload> workloads(List<String> flags) {
    flags.forEach(guestFlags::take);
    Map<String, Workload> standard = new LinkedHashMap<>();
    try {
      Workloads.standard(scale, seed).forEach(workload -> standard.put(workload.name(), workload));
    } catch (IllegalArgumentException e) {
      throw new UsageException("--scale: " + e.getMessage());
    }
    if (names.isEmpty()) {
      return List.copyOf(standard.values());
    }
    return names.stream().distinct().map(name -> named(name, standard)).distinct().toList();
  }

  /** Returns whether one of the {@link #workloads} was a program. */
  boolean hasProgram() {
    return hasProgram;
  }

  private Workload named(String name, Map<String, Workload> standard) {
    Workload builtIn = standard.get(name.toLowerCase(Locale.ROOT));
    if (builtIn != null) {
      return builtIn;
    }
    if (Files.isRegularFile(Path.of(name))) {
      return inFile(name).withParameters(Map.of("fileCrc32", crc32(Path.of(name))));
    }
    if (name.contains("=")) {
      return described(name, name);
    }
    if (classPath == null) {
      throw new UsageException(
          "'"
              + name
              + "' is neither a regular file nor a workload; the workloads are "
              + String.join(", ", standard.keySet()));
    }
    return name.endsWith(".java") || name.endsWith(".jar")
        ? inFile(name)
        : program(name, Program.ofClassPath(classPath, name));
  }

  /** Each kind of file that can be a workload has its case here. */
  private Workload inFile(String name) {
    Path file = Path.of(name);
    if (name.endsWith(".java")) {
      String path = classPath != null ? classPath : RunLine.defaultClassPath();
      return program(name, Program.ofSource(file, path, List.of()));
    }
    if (name.endsWith(".jar")) {
      return program(name, Program.ofJar(file));
    }
    if (name.toLowerCase(Locale.ROOT).endsWith(".workload")) {
      try {
        return described(name, Files.readString(file));
      } catch (IOException e) {
        throw new UsageException(file + ": " + FileErrors.describe(e));
      }
    }
    return HeapDump.isDump(file) ? HeapDump.read(file) : new TraceFile(file);
  }

  private Workload described(String source, String description) {
    try {
      return Workloads.described(source, description, seed);
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
  }

  private Workload program(String name, Program program) {
    hasProgram = true;
    Interpreter interpreter = Interpreter.of(program).arguments(programArguments).seed(seed);
    return new ProgramWorkload(name, guestFlags.applyTo(interpreter))
        .withParameters(
            Map.of(
                "seed", seed,
                "arguments", programArguments,
                "classPath", classPath == null ? "" : classPath));
  }

  /** Lets a merge tell that shards read different files of one name. */
  private static String crc32(Path file) {
    CRC32 crc = new CRC32();
    try (InputStream in = new CheckedInputStream(Files.newInputStream(file), crc)) {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UsageException(file + ": " + FileErrors.describe(e));
    }
    return Long.toHexString(crc.getValue());
  }
}
