package io.jvmmemory.lab.cli;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.lab.compare.Experiment;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Shard;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.options.JvmOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code jvm-memory compare}. */
@Command(
    name = "compare",
    description = "Run workloads on every collector and compare them.",
    footer = Subcommand.FLAGS_FOOTER)
final class CompareCommand extends Subcommand {
  private static final Pattern SHARD = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

  @Mixin WorkloadChoice choice = new WorkloadChoice();
  @Mixin ResultsOutput output = new ResultsOutput();

  @CommandLine.Option(
      names = "--gc",
      paramLabel = "NAME",
      split = ",",
      description = "Compare only these collectors.")
  List<String> collectorNames = new ArrayList<>();

  @CommandLine.Option(
      names = "--heaps",
      paramLabel = "SIZE",
      split = ",",
      description = "Run in these heaps: sizes (24m), or multiples (1.5x) of the smallest minimum.")
  List<String> heaps = new ArrayList<>();

  @CommandLine.Option(
      names = "--warm-ups",
      paramLabel = "N",
      description = "Run each cell this often before timing it. Default: 1.")
  int warmUps = 1;

  @CommandLine.Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Time each cell this often. Default: 1.")
  int repeats = 1;

  @CommandLine.Option(
      names = "--overhead",
      description = "Compare times with no-op's, in a heap that holds all the garbage.")
  boolean overhead;

  @CommandLine.Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only the Ith of N parts, from 1, for 'merge' to join.")
  String shard = Shard.WHOLE.toString();

  CompareCommand(Arguments arguments) {
    super(arguments);
  }

  @Override
  boolean ignoresDiagnostics() {
    return true;
  }

  @Override
  int run(CollectorCatalog catalog) {
    List<Workload> workloads = choice.workloads(arguments.flags());
    if (choice.hasProgram()) {
      runtimeFlags = arguments.withoutGuestFlags();
    }
    List<CollectorFactory> collectors =
        collectorNames.isEmpty()
            ? catalog.all()
            : collectorNames.stream().map(catalog::named).distinct().toList();
    Experiment experiment = Experiment.on(workloads).collectors(collectors).overhead(overhead);
    try {
      experiment
          .runtimes(arguments.flags(), () -> newBuilder(catalog))
          .heaps(heaps.toArray(String[]::new))
          .warmUps(warmUps)
          .repeats(repeats)
          .shard(parseShard())
          .plan();
    } catch (IllegalArgumentException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    }
    output.checkFiles();
    checkFlags(catalog, collectors);

    Results results;
    Runnable interrupted = () -> experiment.resultsSoFar().ifPresent(output::deliverInterrupted);
    try (StopHook hook = new StopHook(interrupted, this::notice);
        TerminalProgress progress = new TerminalProgress()) {
      results = experiment.progress(progress).run();
    }
    return output.deliver(results, this, catalog);
  }

  private Shard parseShard() {
    Matcher parts = SHARD.matcher(shard.strip());
    if (!parts.matches()) {
      throw new UsageException("--shard takes I/N, such as 3/8, not '" + shard + "'");
    }
    return new Shard(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  /** Prints the notices. Flags that only some collectors refuse become their cells. */
  private void checkFlags(CollectorCatalog catalog, List<CollectorFactory> collectors) {
    List<Configuration> accepted = new ArrayList<>();
    List<ConfigurationException> refusals = new ArrayList<>();
    for (CollectorFactory collector : collectors) {
      Jvm.Builder builder = newBuilder(catalog).collector(collector);
      try {
        Configuration configuration = builder.configuration();
        if (!heaps.isEmpty() && configuration.options().isSet(JvmOptions.MAX_HEAP_SIZE)) {
          throw new ConfigurationException("give -Xmx or --heaps, not both");
        }
        if (accepted.isEmpty() && Experiment.sizesHeap(configuration)) {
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
  }
}
