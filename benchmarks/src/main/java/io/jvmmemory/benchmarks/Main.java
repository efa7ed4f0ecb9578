package io.jvmmemory.benchmarks;

import io.jvmmemory.benchmarks.harness.Comparison;
import io.jvmmemory.benchmarks.harness.GraphSide;
import io.jvmmemory.benchmarks.harness.HeapSize;
import io.jvmmemory.benchmarks.harness.Side;
import io.jvmmemory.benchmarks.work.Blueprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Takes JMH's command line, runs the model and its baselines, and prints the ratios. */
public final class Main {
  private static final String COLLECTIONS = "(Full|Young)Collection.model$ -p shape=TREE,SCATTERED";

  /** The runs for no arguments. Each has one heap size, and its own baselines. */
  private static final List<String> WHOLE_SUITE =
      List.of(
          "-e Allocation",
          "Allocation -prof gc",
          COLLECTIONS + " -p objects=10000",
          COLLECTIONS + " -p objects=200000 -p livePercent=5",
          COLLECTIONS + " -p objects=20000000 -p livePercent=90 -wi 1 -i 3");

  private Main() {}

  /** Exits with 2 if the command line is wrong, and with 1 if a benchmark fails. */
  public static void main(String[] args) throws IOException {
    try {
      if (onlyAsksForInformation(new CommandLineOptions(args))) {
        org.openjdk.jmh.Main.main(args);
        return;
      }
      List<List<Measurement>> runs = new ArrayList<>();
      for (String[] line : linesFor(args)) {
        Runner runner = new Runner(complete(new CommandLineOptions(line)));
        runs.add(runner.run().stream().map(Measurement::of).toList());
      }
      runs.forEach(run -> System.out.print("\n" + RatioTable.format(run)));
      System.out.print("\n" + TargetTable.format(Targets.ALL, runs));
    } catch (CommandLineOptionException | IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    } catch (RunnerException e) {
      System.err.println("The run failed: " + e.getMessage());
      System.exit(1);
    }
  }

  static List<String[]> linesFor(String... args) {
    return args.length > 0
        ? List.<String[]>of(args)
        : WHOLE_SUITE.stream().map(line -> line.split(" ", -1)).toList();
  }

  private static boolean onlyAsksForInformation(CommandLineOptions given) {
    return given.shouldHelp()
        || given.shouldList()
        || given.shouldListWithParams()
        || given.shouldListProfilers()
        || given.shouldListResultFormats();
  }

  /** Adds the heap size, the flags of the forks, and the baseline of every chosen benchmark. */
  static Options complete(CommandLineOptions given) {
    if (!given.getBenchModes().isEmpty() || given.getTimeUnit().hasValue()) {
      throw new IllegalArgumentException("The table is in average ns: leave out -bm and -tu");
    }
    HeapSize heap = heapSize(given);
    List<String> flags = new ArrayList<>(heap.forkFlags());
    flags.addAll(given.getJvmArgsPrepend().orElse(List.of()));
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .parent(given)
            .param(Side.HEAP_MB, Integer.toString(heap.megabytes()))
            .jvmArgsPrepend(flags.toArray(String[]::new))
            .shouldFailOnError(given.shouldFailOnError().orElse(true));
    for (BenchmarkListEntry chosen : chosenBenchmarks(given)) {
      // Any pattern replaces JMH's default of everything, so the chosen one is named too.
      options.include(Pattern.quote(chosen.getUsername()) + "$");
      options.include(Pattern.quote(chosen.getUserClassQName() + "." + Comparison.BASELINE) + "$");
    }
    return options.build();
  }

  static Set<BenchmarkListEntry> chosenBenchmarks(Options given) {
    Set<BenchmarkListEntry> chosen =
        BenchmarkList.defaultList()
            .find(
                OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT),
                given.getIncludes(),
                given.getExcludes());
    if (chosen.isEmpty()) {
      throw new IllegalArgumentException(
          "No benchmark matches " + given.getIncludes() + ": -l lists them");
    }
    return chosen;
  }

  /** JMH gives all forks of a run the same flags, so a run has one heap size. */
  private static HeapSize heapSize(CommandLineOptions given) {
    List<Integer> megabytes = numbers(given, Side.HEAP_MB);
    if (megabytes.size() > 1) {
      throw new IllegalArgumentException("A run has one heapMb, not " + megabytes);
    }
    if (megabytes.size() == 1) {
      return new HeapSize(megabytes.get(0));
    }
    List<Integer> objects = numbers(given, GraphSide.OBJECTS);
    List<Integer> shares = numbers(given, GraphSide.LIVE_PERCENT);
    return HeapSize.toHold(
        Blueprint.mostBytes(
            objects.isEmpty() ? GraphSide.DEFAULT_OBJECTS : Collections.max(objects),
            shares.isEmpty() ? Blueprint.DEFAULT_LIVE_PERCENT : Collections.min(shares)));
  }

  private static List<Integer> numbers(CommandLineOptions given, String parameter) {
    List<Integer> numbers = new ArrayList<>();
    for (String value : given.getParameter(parameter).orElse(List.of())) {
      if (!value.matches("[1-9][0-9]{0,8}")) {
        throw new IllegalArgumentException(
            parameter + " must be a number from 1 to 999999999, not " + value);
      }
      numbers.add(Integer.parseInt(value));
    }
    return numbers;
  }
}
