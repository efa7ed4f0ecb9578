package io.jvmmemory.lab.cli;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.interpreter.Interpreter;
import io.jvmmemory.interpreter.Program;
import io.jvmmemory.lab.compare.Comparison;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.lab.trace.TraceFile;
import io.jvmmemory.lab.workload.ProgramWorkload;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.lab.workload.Workloads;
import io.jvmmemory.options.JvmOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** {@code jvm-memory compare}. */
@Command(
    name = "compare",
    description = "Run workloads on every collector and compare them.",
    footer = Subcommand.FLAGS_FOOTER)
final class CompareCommand extends Subcommand {
  private static final List<Long> TRACE_HEAPS =
      HeapSearch.megabytes(2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096);

  @Parameters(
      paramLabel = "WORKLOAD|FILE",
      description = {
        "binary-trees, gcbench, lru-cache, fragmenting, cyclic-graphs, long-list,",
        "a trace, a .java file, a .jar file, or with -cp a main class.",
        "Default: all the workloads."
      })
  List<String> names = new ArrayList<>();

  @CommandLine.Option(
      names = "--gc",
      paramLabel = "NAME",
      split = ",",
      description = "Compare only these collectors.")
  List<String> collectorNames = new ArrayList<>();

  @CommandLine.Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiply the workloads' sizes and their default heap. Default: 1.")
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

  private long traceHeapBytes;

  CompareCommand(Arguments arguments) {
    super(arguments);
  }

  @Override
  boolean ignoresLogs() {
    return true;
  }

  @Override
  int run(CollectorCatalog catalog) throws IOException {
    List<Workload> workloads = workloads();
    List<CollectorFactory> collectors =
        collectorNames.isEmpty()
            ? catalog.all()
            : collectorNames.stream().map(catalog::named).distinct().toList();
    if (workloads.stream().anyMatch(ProgramWorkload.class::isInstance)) {
      runtimeFlags = arguments.withoutGuestFlags();
    }
    Configuration configuration = checkFlags(catalog, collectors);
    boolean sized = HeapSearch.isSized(configuration);

    ComparisonReport report =
        new ComparisonReport(arguments.flags(), scale, seed, leaking(collectors));
    for (Workload workload : workloads) {
      Jvm.Builder builder = newBuilder(catalog).collector(configuration.collector());
      if (!sized) {
        builder.option(
            JvmOptions.MAX_HEAP_SIZE,
            Math.min(defaultHeapBytes(workload), HeapSearch.MAX_MEGABYTES << 20));
      }
      long heapBytes = HeapSearch.maxHeapBytes(builder.configuration());
      report.add(Comparison.run(workload, collectors, builder::collector), heapBytes);
    }
    if (json) {
      printJson(report.json());
    } else {
      report.print(out());
    }
    report.problems().forEach(this::notice);
    return report.checksumsAgree() ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private List<Workload> workloads() {
    Map<String, Workload> standard = new LinkedHashMap<>();
    try {
      Workloads.standard(scale, seed).forEach(workload -> standard.put(workload.name(), workload));
    } catch (IllegalArgumentException e) {
      throw new UsageException("--scale: " + e.getMessage());
    }
    if (names.isEmpty()) {
      return List.copyOf(standard.values());
    }
    List<Workload> chosen = new ArrayList<>();
    for (String name : names) {
      Workload workload = standard.get(name.toLowerCase(Locale.ROOT));
      if (workload == null && classPath == null && !Files.isRegularFile(Path.of(name))) {
        throw new UsageException(
            "'"
                + name
                + "' is neither a regular file nor a workload; the workloads are "
                + String.join(", ", standard.keySet()));
      }
      chosen.add(workload != null ? workload : programOrTrace(name));
    }
    return chosen;
  }

  private Workload programOrTrace(String name) {
    Path file = Path.of(name);
    Program program;
    if (name.endsWith(".java")) {
      program =
          Program.ofSource(
              file, classPath != null ? classPath : RunLine.defaultClassPath(), List.of());
    } else if (name.endsWith(".jar")) {
      program = Program.ofJar(file);
    } else if (classPath == null || Files.isRegularFile(file)) {
      return new TraceFile(file);
    } else {
      program = Program.ofClassPath(classPath, name);
    }
    GuestFlags guestFlags = new GuestFlags();
    arguments.flags().forEach(guestFlags::take);
    Interpreter interpreter = Interpreter.of(program).arguments(programArguments).seed(seed);
    return new ProgramWorkload(name, guestFlags.applyTo(interpreter));
  }

  /**
   * Prints the notices, and returns the configuration of a collector that can run with the flags.
   * Flags that only some collectors refuse become their cells; flags that all refuse are wrong.
   */
  private Configuration checkFlags(CollectorCatalog catalog, List<CollectorFactory> collectors) {
    List<Configuration> accepted = new ArrayList<>();
    List<ConfigurationException> refusals = new ArrayList<>();
    for (CollectorFactory collector : collectors) {
      Jvm.Builder builder = newBuilder(catalog).collector(collector);
      try {
        Configuration configuration = builder.configuration();
        if (accepted.isEmpty() && HeapSearch.isSized(configuration)) {
          builder.build().close(); // Only building shows whether the host can hold the heap.
        }
        accepted.add(configuration);
      } catch (ConfigurationException e) {
        refusals.add(e);
      } catch (RuntimeException e) {
        refusals.add(new ConfigurationException(collector.name() + " failed: " + e));
      }
    }
    if (accepted.isEmpty()) {
      throw refusals.get(0);
    }
    accepted.stream().flatMap(each -> each.notices().stream()).distinct().forEach(this::notice);
    return accepted.get(0);
  }

  private static Set<String> leaking(List<CollectorFactory> collectors) {
    return collectors.stream()
        .filter(collector -> !collector.capabilities().contains(Capability.COMPLETE))
        .map(CollectorFactory::name)
        .collect(Collectors.toSet());
  }

  /** A trace gets twice the heap that it needs, so that a copy reserve fits too. */
  private long defaultHeapBytes(Workload workload) {
    if (!(workload instanceof TraceFile)) {
      return Math.max(4L << 20, (long) (Workloads.STANDARD_HEAP_BYTES * scale));
    }
    try {
      HeapSearch.firstFit(TRACE_HEAPS, bytes -> tryHeap(workload, bytes));
    } catch (TraceException e) {
      if (e.kind() == TraceException.Kind.INVALID) {
        throw e;
      }
      // Whether a zombie is caught depends on the collector, so the cells will tell.
    }
    return 2 * traceHeapBytes;
  }

  private long tryHeap(Workload trace, long bytes) {
    traceHeapBytes = bytes;
    try (Jvm jvm = Jvm.builder().option(JvmOptions.MAX_HEAP_SIZE, bytes).build()) {
      return trace.run(jvm);
    }
  }
}
