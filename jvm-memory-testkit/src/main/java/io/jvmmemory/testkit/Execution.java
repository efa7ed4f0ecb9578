package io.jvmmemory.testkit;

import io.jvmmemory.Jvm;
import io.jvmmemory.testkit.inspection.Inspector;
import io.jvmmemory.testkit.mutator.Mutator;
import io.jvmmemory.testkit.operations.Operation;
import io.jvmmemory.testkit.snapshot.Invariant;
import io.jvmmemory.testkit.snapshot.StandardInvariant;
import io.jvmmemory.testkit.watchdog.Watch;
import io.jvmmemory.testkit.watchdog.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;

/** Runs one program under a watchdog. */
final class Execution {
  static final Duration DEFAULT_PATIENCE = Duration.ofSeconds(5);

  private final Program program;
  private final List<Invariant> invariants;
  private volatile int started;

  private Execution(Program program, List<Invariant> invariants) {
    this.program = program;
    this.invariants = invariants;
  }

  static List<Invariant> standardInvariants() {
    return List.of(StandardInvariant.values());
  }

  /** Returns the outcome, or throws a failure whose program ends with the operation that failed. */
  static Program.Outcome run(Program program, List<Invariant> invariants, Duration patience) {
    Execution execution = new Execution(program, invariants);
    try {
      return Watchdog.run(patience, execution::perform);
    } catch (ExecutionException e) {
      throw new ConformanceFailure(
          e,
          new Program(program.setup(), program.operations().subList(0, execution.started)),
          invariants.equals(standardInvariants()));
    }
  }

  private Program.Outcome perform(Watch watch) {
    HeapSetup setup = program.setup();
    Inspector inspector = new Inspector(watch.over(setup.collector()));
    try (Jvm jvm = setup.builder().collector(inspector).build()) {
      Mutator mutator = new Mutator(jvm, inspector.invariants(invariants));
      int count = 0;
      for (Operation operation : program.operations()) {
        started = ++count;
        watch.progress();
        operation.applyTo(mutator);
        mutator.compareIfCollected();
      }
      watch.progress();
      jvm.heap().collect();
      mutator.compare();
      return new Program.Outcome(jvm.heap().statistics(), mutator.exhaustions());
    }
  }
}
