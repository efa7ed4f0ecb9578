package io.jvmmemory.testkit;

import io.jvmmemory.testkit.watchdog.Stall;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;

/** Makes a failing program small, by keeping each simplification that still fails. */
final class Shrinker {
  /** Bounds the time, in a way that repeats. */
  private static final long MAX_OPERATIONS = 400_000;

  /** What starting a runtime costs, in operations. */
  private static final int COST_OF_A_RUN = 20;

  /** The operations of a candidate have been seen to be quick, so it gets less patience. */
  private static final int IMPATIENCE = 20;

  private static final int MAX_STALLS = 30;

  /** Nothing can end a thread that ignores both interrupts and the heap, and each takes a core. */
  private static final int MAX_RUNAWAYS = 2;

  private final ConformanceSuite suite;
  private final ConformanceFailure found;
  private ConformanceFailure smallest;
  private long spent;
  private int stalls;
  private int runaways;

  Shrinker(ConformanceSuite suite, ConformanceFailure found) {
    this.suite = suite;
    this.found = found;
    smallest = found;
    count(found);
  }

  ConformanceFailure shrink() {
    if (isStall(found)) {
      // Runs that pass are free, and ones that stall are not: start from the small end.
      for (MutatorProgram sample : Simplifications.samples(program())) {
        if (isSpent() || tryInstead(sample, failure -> true)) {
          break;
        }
      }
    }
    MutatorProgram before;
    do {
      before = program();
      // A corrupt heap shows in many ways, so any failure of a shorter program will do.
      Simplifications.shorter(before).forEach(pass -> apply(pass, failure -> true));
      // But a simpler operand may be one that its operation was never meant for.
      Simplifications.simpler(suite.flags()).forEach(pass -> apply(pass, this::isAlike));
    } while (!program().equals(before) && !isSpent());
    if (runaways > 0) {
      smallest.noting(
          "Host threads that could not be stopped: "
              + runaways
              + ". They are daemons, and end with this JVM.");
    }
    return isSpent()
        ? smallest.noting("Shrinking reached its limit, so a smaller program may fail too.")
        : smallest;
  }

  private void apply(Simplifications.Pass pass, Predicate<ConformanceFailure> counts) {
    List<MutatorProgram> candidates = pass.candidates(program());
    for (int i = 0; i < candidates.size() && !isSpent(); ) {
      if (tryInstead(candidates.get(i), counts)) {
        candidates = pass.candidates(program());
      } else {
        i++;
      }
    }
  }

  private boolean tryInstead(MutatorProgram candidate, Predicate<ConformanceFailure> counts) {
    spent += COST_OF_A_RUN + candidate.operations().size();
    Duration patience = suite.patience().dividedBy(IMPATIENCE);
    try {
      ProgramRun.run(candidate, suite.invariants(), patience);
      return false;
    } catch (ConformanceFailure failure) {
      count(failure);
      boolean kept = (isStall(found) || !isStall(failure)) && counts.test(failure);
      smallest = kept ? failure : smallest;
      return kept;
    }
  }

  private void count(ConformanceFailure failure) {
    if (failure.fault() instanceof Stall stall) {
      stalls++;
      runaways += stall.isStillRunning() ? 1 : 0;
    }
  }

  private boolean isAlike(ConformanceFailure failure) {
    return failure.rule().equals(smallest.rule())
        && failure.fault().getClass().equals(smallest.fault().getClass());
  }

  private boolean isSpent() {
    return spent >= MAX_OPERATIONS || stalls >= MAX_STALLS || runaways >= MAX_RUNAWAYS;
  }

  private MutatorProgram program() {
    return smallest.program().orElseThrow();
  }

  private static boolean isStall(ConformanceFailure failure) {
    return failure.fault() instanceof Stall;
  }
}
