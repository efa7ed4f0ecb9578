package io.jvmmemory.lab.compare;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.interpreter.error.LaunchException;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.lab.workload.Workload;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * How one workload fared on several collectors.
 *
 * @param workload the workload's name
 * @param outcomes by the collector's name, in the order run
 */
public record Comparison(String workload, Map<String, Outcome> outcomes) {
  /** Copies the outcomes. */
  public Comparison {
    outcomes = Collections.unmodifiableMap(new LinkedHashMap<>(outcomes));
  }

  /**
   * Runs the workload twice on each collector, each time in a new runtime, and reports the second
   * run. All first runs come before any second, so that the host has compiled the shared code for
   * every collector before it times one.
   *
   * @param runtimes gives the builder of the runtime for a collector
   * @throws LaunchException if the workload is a program that cannot start
   * @throws TraceException if the workload is a trace that is invalid, which is no collector's
   *     fault
   */
  public static Comparison run(
      Workload workload,
      List<CollectorFactory> collectors,
      Function<CollectorFactory, Jvm.Builder> runtimes) {
    Map<String, Outcome> outcomes = new LinkedHashMap<>();
    for (int round = 0; round < 2; round++) {
      for (CollectorFactory collector : collectors) {
        if (!(outcomes.get(collector.name()) instanceof Outcome.Failed)) {
          outcomes.put(collector.name(), attempt(workload, () -> runtimes.apply(collector)));
        }
      }
    }
    return new Comparison(workload.name(), outcomes);
  }

  /** Returns whether all runs that completed returned the same checksum. */
  public boolean checksumsAgree() {
    Set<Long> checksums = new HashSet<>();
    for (Outcome outcome : outcomes.values()) {
      if (outcome instanceof Outcome.Completed completed) {
        checksums.add(completed.checksum());
      }
    }
    return checksums.size() <= 1;
  }

  private static Outcome attempt(Workload workload, Supplier<Jvm.Builder> runtime) {
    try (Jvm jvm = workload.prepare(runtime.get()).build()) {
      Meter meter = Meter.start(jvm);
      long checksum = workload.run(jvm);
      return new Outcome.Completed(checksum, meter.read());
    } catch (JvmOutOfMemoryException e) {
      return new Outcome.Failed(true, "out of memory (" + e.getMessage() + ")");
    } catch (LaunchException e) {
      throw e;
    } catch (TraceException e) {
      if (e.kind() == TraceException.Kind.INVALID) {
        throw e;
      }
      return new Outcome.Failed(
          e.kind() == TraceException.Kind.OUT_OF_MEMORY, requireNonNull(e.getMessage()));
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      // A collector under development fails in any of these ways.
      return new Outcome.Failed(false, e.toString());
    }
  }
}
