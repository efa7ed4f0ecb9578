package io.jvmmemory.lab.compare;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.lab.results.Plan;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Shard;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.options.JvmOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs workloads on collectors in heaps of several sizes. Each run has a new runtime. A collector
 * that runs out of memory, throws or gives another checksum gets a cell that says so.
 *
 * <p>A setting that is out of range throws {@link IllegalArgumentException}.
 */
public final class Experiment {
  private static final int MAX_RUNS = 1000;

  private final List<Workload> workloads;
  private List<CollectorFactory> collectors = Jvm.collectors();
  private List<HeapSize> heaps = List.of();
  private List<String> flags = List.of();
  private Supplier<Jvm.Builder> runtimes = Jvm::builder;
  private int warmUps = 1;
  private int repeats = 1;
  private boolean overhead;
  private Shard shard = Shard.WHOLE;
  private Progress progress = (done, total, next) -> {};

  private volatile @Nullable Sweep latest;

  private Experiment(List<? extends Workload> workloads) {
    this.workloads = List.copyOf(workloads);
  }

  /** Starts an experiment on workloads with different names. */
  public static Experiment on(Workload... workloads) {
    return on(List.of(workloads));
  }

  /** Starts an experiment on workloads with different names. */
  public static Experiment on(List<? extends Workload> workloads) {
    return new Experiment(workloads);
  }

  /** Returns whether flags say how large the heap, or a part of it, is. */
  public static boolean sizesHeap(Configuration configuration) {
    return Stream.of(
            JvmOptions.MAX_HEAP_SIZE,
            JvmOptions.INITIAL_HEAP_SIZE,
            JvmOptions.NEW_SIZE,
            JvmOptions.MAX_NEW_SIZE,
            JvmOptions.MAX_RAM,
            JvmOptions.MAX_RAM_PERCENTAGE,
            JvmOptions.MIN_RAM_PERCENTAGE,
            JvmOptions.INITIAL_RAM_PERCENTAGE)
        .anyMatch(configuration.options()::isSet);
  }

  /** Chooses the collectors, installed or not. The default is all that are installed. */
  public Experiment collectors(List<CollectorFactory> collectors) {
    this.collectors = List.copyOf(collectors);
    return this;
  }

  /**
   * Chooses installed collectors by name.
   *
   * @throws io.jvmmemory.error.ConfigurationException if one is unknown
   */
  public Experiment collectors(String... names) {
    return collectors(
        Stream.of(names)
            .map(name -> Jvm.builder().collector(name).configuration().collector())
            .toList());
  }

  /**
   * Chooses the heaps, in place of any {@code -Xmx}. Each is a size such as {@code 24m}, or a
   * multiple such as {@code 1.5x} of the smallest heap in which any of the collectors runs the
   * workload. By default there is one: what the flags say, or else {@linkplain
   * Workload#usualHeapBytes the workload's}.
   */
  public Experiment heaps(String... sizes) {
    heaps = Stream.of(sizes).map(HeapSize::parse).distinct().toList();
    return this;
  }

  /** Gives every run HotSpot flags, typed as for {@code java}. */
  public Experiment flags(String flags) {
    return runtimes(List.of(flags), () -> Jvm.builder().flags(flags));
  }

  /**
   * Builds runtimes in a way that {@link #flags} cannot, such as with a layout.
   *
   * @param flags what the results record of it
   * @param runtimes gives a new builder each time
   */
  public Experiment runtimes(List<String> flags, Supplier<Jvm.Builder> runtimes) {
    this.flags = List.copyOf(flags);
    this.runtimes = runtimes;
    return this;
  }

  /** Sets how often each cell runs before it is timed, from 0 to 1,000. The default is 1. */
  public Experiment warmUps(int runs) {
    warmUps = inRange("warm-ups", runs, 0);
    return this;
  }

  /** Sets how often each cell is timed, from 1 to 1,000. The default is 1. */
  public Experiment repeats(int runs) {
    repeats = inRange("repeats", runs, 1);
    return this;
  }

  /**
   * Sets whether to time {@code no-op} too, and give each cell its overhead against that. It takes
   * a heap that holds all that the workload allocates.
   */
  public Experiment overhead(boolean measured) {
    overhead = measured;
    return this;
  }

  /** Runs only one part of the cells. {@link Results#merge} joins the parts. */
  public Experiment shard(Shard shard) {
    this.shard = shard;
    return this;
  }

  /** Sets who hears how far the experiment has come. */
  public Experiment progress(Progress progress) {
    this.progress = progress;
    return this;
  }

  /**
   * Returns what {@link #run} would do.
   *
   * @throws IllegalArgumentException if there is no workload or collector, or two share a name
   */
  public Plan plan() {
    return new Plan(
        workloads.stream().map(each -> new Plan.Subject(each.name(), each.parameters())).toList(),
        collectors.stream().map(CollectorFactory::name).toList(),
        heaps.isEmpty() ? List.of("default") : heaps.stream().map(HeapSize::name).toList(),
        flags,
        warmUps,
        repeats,
        overhead);
  }

  /**
   * Runs the experiment. A workload whose input is wrong, such as a malformed trace or a program
   * that cannot start or needs files, ends it with that exception.
   *
   * @throws io.jvmmemory.error.ConfigurationException if every collector refuses the flags
   */
  public Results run() {
    Plan plan = plan();
    Sweep sweep = new Sweep(plan, shard, collectors, heaps, runtimes, configuration(), progress);
    latest = sweep;
    return sweep.run(workloads);
  }

  /**
   * Returns what {@link #run} has found up to now, or nothing before it is called. The cells that
   * it has not finished are {@linkplain io.jvmmemory.lab.results.Status#INTERRUPTED interrupted}.
   * Any thread may ask.
   */
  public Optional<Results> resultsSoFar() {
    return Optional.ofNullable(latest).map(Sweep::results);
  }

  /** Flags that only some collectors refuse become their cells. */
  private Configuration configuration() {
    List<RuntimeException> refusals = new ArrayList<>();
    for (CollectorFactory collector : collectors) {
      try {
        return runtimes.get().collector(collector).configuration();
      } catch (RuntimeException e) {
        refusals.add(e);
      }
    }
    throw refusals.get(0);
  }

  private static int inRange(String name, int runs, int min) {
    if (runs < min || runs > MAX_RUNS) {
      throw new IllegalArgumentException(
          name + " must be from " + min + " to " + MAX_RUNS + ", not " + runs);
    }
    return runs;
  }
}
