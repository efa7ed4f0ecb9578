package io.jvmmemory.testkit;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.testkit.HeapSetups.Family;
import io.jvmmemory.testkit.inspection.Inspector;
import io.jvmmemory.testkit.operations.Dice;
import io.jvmmemory.testkit.scenarios.Scenario;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.watchdog.Watchdog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.function.Supplier;

/** One run of a suite: its checks in order, and what they have found so far. */
final class SuiteRun {
  /** A full-size heap is slower to fill and collects less often, so it gets few programs. */
  private static final int FULL_SIZE_SHARE = 32;

  /** Something to check, or the reason not to. */
  record Check(String name, Supplier<Optional<String>> skipReason, Runnable body) {
    static Check of(String name, Runnable body) {
      return new Check(name, Optional::empty, body);
    }

    static Check skipped(String name, String reason) {
      return new Check(name, () -> Optional.of(reason), () -> {});
    }
  }

  private final ConformanceSuite suite;
  private final HeapSetups setups;
  private final long seed;
  private final Set<String> boundRules = new HashSet<>();
  private boolean failed;
  private long operations;
  private long collections;
  private long exhaustions;

  SuiteRun(ConformanceSuite suite) {
    this.suite = suite;
    setups = new HeapSetups(suite);
    seed = suite.seed();
  }

  List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    List<Family> families = setups.families();
    for (Family family : families) {
      // The default layout counts twice.
      long share = (family.isDefault() ? 2 : 1) * (suite.budget() / (families.size() + 1) + 1);
      checks.add(programs("tiny heaps like " + family.name(), family, share, family::tiny));
    }
    for (Family family : families) {
      checks.add(
          programs(
              family.name(),
              family,
              suite.budget() / FULL_SIZE_SHARE / families.size(),
              family::fullSize));
    }
    for (Scenario scenario : Scenario.all()) {
      checks.add(Check.of(scenario.name(), () -> play(scenario)));
    }
    setups
        .refusals()
        .forEach((layout, reason) -> checks.add(Check.skipped("programs on " + layout, reason)));
    Set<Capability> declared = setups.capabilities();
    for (Invariant invariant : suite.invariants()) {
      if (!invariant.appliesTo(declared)) {
        checks.add(skippedUnlessBound(invariant.name(), whyNot(invariant, declared)));
      }
    }
    Inspector.optionalRules().forEach((rule, why) -> checks.add(skippedUnlessBound(rule, why)));
    return checks;
  }

  /** The programs enforce the rule, and only after them is it known whether it ever bound. */
  private Check skippedUnlessBound(String rule, String reason) {
    return new Check(
        "invariant " + rule,
        () -> failed || boundRules.contains(rule) ? Optional.empty() : Optional.of(reason),
        () -> {});
  }

  /**
   * Runs a check, or returns why it is skipped.
   *
   * @throws ConformanceFailure if it fails
   */
  Optional<String> perform(Check check) {
    Optional<String> skipReason = check.skipReason().get();
    if (skipReason.isPresent()) {
      return skipReason;
    }
    if (failed) {
      return Optional.of("an earlier check has failed");
    }
    try {
      check.body().run();
      return Optional.empty();
    } catch (ConformanceFailure e) {
      failed = true;
      throw e.noting(
          "Found by "
              + check.name()
              + ", with the seed "
              + seed
              + " (-D"
              + ConformanceSuite.SEED_PROPERTY
              + "="
              + seed
              + ").");
    }
  }

  ConformanceSuite.Report performAll() {
    Map<String, String> skipped = new LinkedHashMap<>();
    for (Check check : checks()) {
      perform(check).ifPresent(reason -> skipped.put(check.name(), reason));
    }
    return new ConformanceSuite.Report(skipped, operations, collections, exhaustions);
  }

  private Check programs(String heaps, Family family, long budget, Function<Dice, HeapSetup> draw) {
    return Check.of(
        "programs on " + heaps,
        () -> {
          // Dice of its own, so that a check draws the same programs when it is run alone.
          Dice dice = new Dice(31 * seed + heaps.hashCode());
          long goal = operations + budget;
          do {
            run(Programs.draw(dice, draw, suite.operations()), family);
          } while (operations < goal);
        });
  }

  private void run(MutatorProgram program, Family family) {
    try {
      ProgramRun.Outcome outcome = ProgramRun.run(program, suite.invariants(), suite.patience());
      operations += program.operations().size();
      collections += outcome.statistics().collections();
      exhaustions += outcome.exhaustions();
      boundRules.addAll(outcome.boundRules());
    } catch (ConformanceFailure found) {
      ConformanceFailure smallest = new Shrinker(suite, found).shrink();
      boolean mayBeUnserved =
          !family.isDefault() || smallest.program().orElseThrow().operations().isEmpty();
      throw mayBeUnserved
          ? smallest.noting(
              "If the collector is not meant for such a heap, refuse it in CollectorFactory.validate.")
          : smallest;
    }
  }

  private void play(Scenario scenario) {
    HeapSetup setup = setups.ofAtLeast(scenario.heapMegabytes());
    Jvm.Builder builder = setup.builder();
    if (!setups.capabilities().contains(Capability.COMPLETE)) {
      // Each pause gives up the rest of a buffer, which such a collector may never get back.
      builder.option(JvmOptions.USE_TLAB, false);
    }
    try {
      Watchdog.run(
          suite.patience(),
          watch -> {
            scenario.play(builder.collector(watch.over(setup.collector())), watch);
            return true;
          });
    } catch (ExecutionException e) {
      throw new ConformanceFailure(e, "The heap: " + setup);
    }
  }

  private static String whyNot(Invariant invariant, Set<Capability> declared) {
    for (Capability capability : Capability.values()) {
      Set<Capability> other = new HashSet<>(declared);
      boolean missing = other.add(capability);
      if (!missing) {
        other.remove(capability);
      }
      if (invariant.appliesTo(other)) {
        return "the collector " + (missing ? "does not declare " : "declares ") + capability;
      }
    }
    return "it does not apply to a collector that declares " + new TreeSet<>(declared);
  }
}
