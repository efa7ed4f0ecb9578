package io.jvmmemory.benchmarks;

import static io.jvmmemory.benchmarks.Target.against;
import static io.jvmmemory.benchmarks.Target.counter;
import static io.jvmmemory.benchmarks.Target.nanos;
import static io.jvmmemory.benchmarks.Target.ratio;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The project's targets for speed and memory. */
final class Targets {
  private static final Map<String, String> GENERATIONAL = Map.of("collector", "GENERATIONAL");

  private static final Predicate<Measurement> FULL =
      of("FullCollection.model").or(of("RealHeap.model"));

  private static final Predicate<Measurement> RAW = of("Allocation.raw");

  static final List<Target> ALL =
      List.of(
          ratio("Full collection, `generational`", FULL.and(on("GENERATIONAL")), 0.5),
          ratio("Full collection, `mark-compact`", FULL.and(on("MARK_COMPACT")), 0.5),
          ratio("Full collection, `copying`", FULL.and(on("COPYING")), 0.5),
          ratio("Full collection, `mark-sweep`", FULL.and(on("MARK_SWEEP")), 0.5),
          ratio("Full collection, `immix`", FULL.and(on("IMMIX")), 0.5),
          ratio("Young collection", of("YoungCollection.model"), 1),
          ratio("Young collection, few dirty cards in 1 GB", of("DirtyCards.model"), 1),
          ratio(
              "`parallel` on two threads, against one",
              of("ParallelCollection.twoThreads"),
              1 / 1.5),
          ratio("Allocate, link and read, raw", RAW.and(on("GENERATIONAL")), 1.5),
          ratio("The same through frames", of("Allocation.frames"), 3),
          ratio("The same through handles", of("Allocation.handles"), 4),
          against(
              "The same on other collectors, against `generational`",
              RAW.and(on("GENERATIONAL").or(on("REFERENCE_COUNTING")).negate()),
              "raw",
              GENERATIONAL,
              2),
          against(
              "The same on `reference-counting`, against `generational`",
              RAW.and(on("REFERENCE_COUNTING")),
              "raw",
              GENERATIONAL,
              4),
          ratio(
              "Two host threads allocating, against one",
              of("SharedAllocation.twoThreads"),
              1 / 1.7),
          ratio("Array copy, equally aligned", of("ArrayCopy.model").and(with("skew", "0")), 1.2),
          ratio("Array fill", of("ArrayFill.model"), 1.2),
          against(
              "The example collector, against `copying`",
              of("FullCollection.model").or(RAW).and(on("EXAMPLE")),
              "",
              Map.of("collector", "COPYING"),
              1.3),
          against(
              "Collection after all collectors have run",
              of("FullCollection.modelAfterAllCollectors")
                  .or(of("YoungCollection.modelAfterAllCollectors")),
              "model",
              Map.of(),
              1.2),
          against(
              "Allocation after all collectors have run",
              of("Allocation.rawAfterAllCollectors"),
              "raw",
              Map.of(),
              1.2),
          nanos("A 2 MB model JVM, ns", of("Lifecycle.model"), 1e9 / 5000),
          nanos("Trace replay, ns a line", of("TraceReplay.model"), 1e9 / 5e6),
          ratio(
              "Interpreter, against `java -Xint`",
              of("Interpretation.model").and(with("program", "GREETING").negate()),
              3),
          nanos("A greeting, ns", of("Interpretation.model").and(with("program", "GREETING")), 1e9),
          counter(
              "Host bytes for an object, raw and through frames",
              RAW.and(on("GENERATIONAL")).or(of("Allocation.frames")),
              Measurement.HOST_BYTES,
              0.005),
          ratio("Ten times the job, time for each part", of("Scaling.tenfold"), 3),
          counter("Host memory less 32 MB, over `-Xmx`", of("Footprint.model"), "share", 1.15));

  private Targets() {}

  private static Predicate<Measurement> of(String benchmark) {
    return result -> result.name().equals(benchmark);
  }

  private static Predicate<Measurement> on(String collector) {
    return with("collector", collector);
  }

  private static Predicate<Measurement> with(String parameter, String value) {
    return result -> value.equals(result.parameters().get(parameter));
  }
}
