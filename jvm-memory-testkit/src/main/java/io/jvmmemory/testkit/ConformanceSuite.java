package io.jvmmemory.testkit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.layout.HeapLayout;
import io.jvmmemory.testkit.operations.OperationKind;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.StandardInvariant;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * The checks of one collector: generated programs on each layout that it accepts, then the few
 * scenarios that need great size or hundreds of collections. It stops at the first failure.
 *
 * <p>A suite is immutable, and needs no JUnit: call {@link #run}.
 */
public final class ConformanceSuite {
  /**
   * The system property that holds the seed of a suite that sets none. Without it the seed is 1.
   */
  public static final String SEED_PROPERTY = "jvmmemory.seed";

  private static final long DEFAULT_BUDGET = 60_000;

  /**
   * What a run that passed has covered.
   *
   * @param skipped the reason for each check that did not run, by the check's name
   * @param operations how many operations the generated programs passed
   * @param collections how many collections those caused
   * @param exhaustions how often they ran out of memory
   */
  public record Report(
      Map<String, String> skipped, long operations, long collections, long exhaustions) {
    /** Copies the map. */
    public Report {
      skipped = ImmutableMap.copyOf(skipped);
    }
  }

  private final CollectorFactory collector;
  private String flags = "";
  private ImmutableList<HeapLayout> layouts = ImmutableList.of();
  private ImmutableList<Invariant> invariants = ImmutableList.copyOf(StandardInvariant.values());
  private ImmutableList<OperationKind> operations;
  private OptionalLong seed = OptionalLong.empty();
  private long budget = DEFAULT_BUDGET;
  private Duration patience = Duration.ofSeconds(5);

  private ConformanceSuite(CollectorFactory collector) {
    this.collector = requireNonNull(collector, "collector");
    operations = ImmutableList.copyOf(OperationKind.standard(collector.capabilities()));
  }

  /** Returns the default suite for {@code collector}. */
  public static ConformanceSuite of(CollectorFactory collector) {
    return new ConformanceSuite(collector);
  }

  /**
   * Returns the default suite for an installed collector, such as {@code mark-sweep}.
   *
   * @throws io.jvmmemory.error.ConfigurationException if there is none of that name
   */
  public static ConformanceSuite of(String collector) {
    return of(Jvm.builder().collector(collector).configuration().collector());
  }

  /** Returns a suite that also gives these flags to every runtime. They win over drawn ones. */
  public ConformanceSuite withFlags(String more) {
    requireNonNull(more, "flags");
    return changed(copy -> copy.flags = (flags + " " + more).strip());
  }

  /**
   * Returns a suite that also tries {@code layout}, and tiny heaps of its form. The collector must
   * accept it.
   */
  public ConformanceSuite withLayout(HeapLayout layout) {
    return changed(copy -> copy.layouts = plus(layouts, layout));
  }

  /**
   * Returns a suite that also holds each collection of a generated program to {@code invariant}.
   */
  public ConformanceSuite withInvariant(Invariant invariant) {
    requireNonNull(invariant, "invariant");
    return changed(copy -> copy.invariants = plus(invariants, new AddedInvariant(invariant)));
  }

  /**
   * Returns a suite whose programs also have operations of this kind. Make them records, so that
   * they can be simplified and printed.
   */
  public ConformanceSuite withOperation(OperationKind kind) {
    return changed(copy -> copy.operations = plus(operations, kind));
  }

  /** Returns a suite whose programs follow from {@code newSeed}. */
  public ConformanceSuite withSeed(long newSeed) {
    return changed(copy -> copy.seed = OptionalLong.of(newSeed));
  }

  /** Returns a suite whose generated programs have at least this many operations in all. */
  public ConformanceSuite withBudget(long operationCount) {
    checkArgument(operationCount > 0, "The budget must be positive, not %s", operationCount);
    return changed(copy -> copy.budget = operationCount);
  }

  /**
   * Returns a suite that takes one operation to loop when it has computed or been blocked for this
   * long. Waiting for a core does not count. The default is 5 seconds.
   */
  public ConformanceSuite withPatience(Duration limit) {
    checkArgument(limit.toMillis() > 0, "The patience must be at least 1 ms, not %s", limit);
    return changed(copy -> copy.patience = limit);
  }

  /**
   * Runs the checks.
   *
   * @throws ConformanceFailure with the first failure, shrunk
   * @throws io.jvmmemory.error.ConfigurationException if a flag is wrong, or the collector refuses
   *     its default layout or an added one
   */
  public Report run() {
    return new SuiteRun(this).performAll();
  }

  /**
   * Runs one program and then a full collection, on a host thread of its own and under this suite's
   * invariants. The collector, the layout and the flags are the program's.
   *
   * @return the heap's totals
   * @throws ConformanceFailure if a rule is broken, or the collector throws or loops
   * @throws io.jvmmemory.error.ConfigurationException if the program's layout or flags are refused
   */
  public HeapStatistics run(MutatorProgram program) {
    program.setup().builder().configuration();
    return ProgramRun.run(program, invariants, patience).statistics();
  }

  /** Returns the collector under test. */
  public CollectorFactory collector() {
    return collector;
  }

  List<Invariant> invariants() {
    return invariants;
  }

  String flags() {
    return flags;
  }

  List<HeapLayout> layouts() {
    return layouts;
  }

  List<OperationKind> operations() {
    return operations;
  }

  long seed() {
    return seed.orElseGet(ConformanceSuite::seedProperty);
  }

  long budget() {
    return budget;
  }

  Duration patience() {
    return patience;
  }

  private static long seedProperty() {
    String text = System.getProperty(SEED_PROPERTY, "1");
    try {
      return Long.parseLong(text.strip());
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "-D" + SEED_PROPERTY + " must be a whole number, not '" + text + "'", e);
    }
  }

  private ConformanceSuite changed(Consumer<ConformanceSuite> change) {
    ConformanceSuite copy = new ConformanceSuite(collector);
    copy.flags = flags;
    copy.layouts = layouts;
    copy.invariants = invariants;
    copy.operations = operations;
    copy.seed = seed;
    copy.budget = budget;
    copy.patience = patience;
    change.accept(copy);
    return copy;
  }

  private static <T> ImmutableList<T> plus(List<T> list, T element) {
    return ImmutableList.<T>builder().addAll(list).add(element).build();
  }
}
