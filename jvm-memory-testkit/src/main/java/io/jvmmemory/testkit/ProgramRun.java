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
import java.util.List;
import java.util.concurrent.ExecutionException;

/** Runs one program under a watchdog. */
final class ProgramRun {
  /** The heap's totals, and how often it ran out of memory. */
  record Outcome(HeapStatistics statistics, long exhaustions) {}

  private final MutatorProgram program;
  private final List<Invariant> invariants;
  private volatile int started;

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
      throw new ConformanceFailure(
          e, new MutatorProgram(program.setup(), program.operations().subList(0, run.started)));
    }
  }

  private Outcome perform(Watch watch) {
    HeapSetup setup = program.setup();
    Inspector inspector = new Inspector(watch.over(setup.collector()));
    try (Jvm jvm = setup.builder().collector(inspector).build()) {
      Mutator mutator = new Mutator(jvm, inspector.invariants(invariants));
      int count = 0;
      for (Operation operation : program.operations()) {
        started = ++count;
        watch.progress();
        mutator.apply(operation);
      }
      watch.progress();
      mutator.finish();
      return new Outcome(jvm.heap().statistics(), mutator.exhaustions());
    }
  }
}
