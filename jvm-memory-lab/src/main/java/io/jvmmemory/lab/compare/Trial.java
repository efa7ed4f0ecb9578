package io.jvmmemory.lab.compare;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.error.ConfigurationException;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.interpreter.error.LaunchException;
import io.jvmmemory.interpreter.error.UnsupportedFeatureException;
import io.jvmmemory.lab.dump.DumpException;
import io.jvmmemory.lab.results.Counts;
import io.jvmmemory.lab.results.Status;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.lab.workload.Workload;
import java.util.function.Supplier;

/** One run of a workload in a new runtime. */
sealed interface Trial {
  record Completed(long checksum, Counts counts, Timeline timeline) implements Trial {}

  /** A run that did not reach its end, and whether a larger heap may let it. */
  record Failed(Status status, String message, boolean wantsMoreHeap) implements Trial {}

  /** Input that is wrong whatever the collector ends the experiment: its exception goes on. */
  static Trial run(Workload workload, Supplier<Jvm.Builder> runtime) {
    try (Jvm jvm = workload.prepare(runtime.get()).build()) {
      Meter meter = Meter.start(jvm);
      long checksum = workload.run(jvm);
      Timeline timeline = meter.timeline();
      return new Completed(checksum, meter.counts(), timeline);
    } catch (JvmOutOfMemoryException e) {
      return new Failed(
          Status.OUT_OF_MEMORY,
          "out of memory (" + e.getMessage() + ")",
          e.area() == JvmOutOfMemoryException.Area.HEAP);
    } catch (ConfigurationException e) {
      return new Failed(Status.REFUSED, requireNonNull(e.getMessage()), true);
    } catch (LaunchException | UnsupportedFeatureException | DumpException e) {
      throw e;
    } catch (TraceException e) {
      if (e.kind() == TraceException.Kind.INVALID) {
        throw e;
      }
      boolean full = e.kind() == TraceException.Kind.OUT_OF_MEMORY;
      return new Failed(
          full ? Status.OUT_OF_MEMORY : Status.FAILED, requireNonNull(e.getMessage()), full);
    } catch (RuntimeException | StackOverflowError | AssertionError | LinkageError e) {
      // A collector under development fails in any of these ways.
      return new Failed(Status.FAILED, e.toString(), false);
    }
  }
}
