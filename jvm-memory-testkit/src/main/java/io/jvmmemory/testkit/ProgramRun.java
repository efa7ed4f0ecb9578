package io.jvmmemory.testkit;

import io.jvmmemory.Jvm;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.testkit.inspection.Inspector;
import io.jvmmemory.testkit.operations.Mutator;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.watchdog.Watch;
import io.jvmmemory.testkit.watchdog.Watchdog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs one program under a watchdog. */
final class ProgramRun {
  /** The heap's totals, how often it ran out of memory, and the rules that bound the collector. */
  record Outcome(HeapStatistics statistics, long exhaustions, List<String> boundRules) {}

  private final MutatorProgram program;
  private final List<Invariant> invariants;
  private volatile int started;
  private volatile @Nullable Mutator running;

  private ProgramRun(MutatorProgram program, List<Invariant> invariants) {
    this.program = program;
    this.invariants = invariants;
  }

  /** Returns the outcome, or throws a failure whose program ends with the operation that failed. */
  static Outcome run(MutatorProgram program, List<Invariant> invariants, Duration patience) {
    ProgramRun run = new ProgramRun(program, invariants);
    try {
      return Watchdog.run(patience, run::perform);
    } catch (ExecutionException e) {
      Mutator mutator = run.running;
      throw new ConformanceFailure(
              e, new MutatorProgram(program.setup(), program.operations().subList(0, run.started)))
          .noting(mutator == null ? "Noticed while the runtime was created." : mutator.history());
    }
  }

  private Outcome perform(Watch watch) {
    HeapSetup setup = program.setup();
    Inspector inspector = new Inspector(watch.over(setup.collector()));
    try (Jvm jvm = setup.builder().collector(inspector).build()) {
      Mutator mutator = new Mutator(jvm, inspector.invariants(invariants));
      running = mutator;
      int count = 0;
      for (Operation operation : program.operations()) {
        started = ++count;
        watch.progress();
        mutator.apply(operation);
      }
      watch.progress();
      mutator.finish();
      List<String> boundRules = new ArrayList<>(inspector.boundRules());
      for (Invariant invariant : invariants) {
        if (invariant.appliesTo(jvm.configuration().capabilities())) {
          boundRules.add(invariant.name());
        }
      }
      return new Outcome(jvm.heap().statistics(), mutator.exhaustions(), boundRules);
    }
  }
}
