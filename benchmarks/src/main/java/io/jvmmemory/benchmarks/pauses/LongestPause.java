package io.jvmmemory.benchmarks.pauses;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.error.ConfigurationException;
import java.util.List;
import java.util.Locale;

/** Sets the longest pause of incremental collectors against a usual one of {@code mark-compact}. */
public final class LongestPause {
  private static final String BASELINE = "mark-compact";
  private static final int OBJECTS = 4_000_000;
  private static final int WARM_UP_OBJECTS = 400_000;
  private static final int CYCLES = 3;

  /** This much garbage is more than the heap has room for, so the cycles cannot be idle ones. */
  private static final int REPLACEMENTS_PER_OBJECT = 2;

  private LongestPause() {}

  /** Takes the names of collectors. With none, it runs all that are incremental. */
  public static void main(String[] args) {
    try {
      List<String> collectors = args.length > 0 ? List.of(args) : incrementalCollectors();
      // The first round is for the host's compiler.
      table(collectors, WARM_UP_OBJECTS);
      System.out.print(table(collectors, OBJECTS));
    } catch (ConfigurationException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }

  static List<String> incrementalCollectors() {
    return Jvm.collectors().stream()
        .filter(collector -> collector.capabilities().contains(Capability.INCREMENTAL))
        .map(CollectorFactory::name)
        .toList();
  }

  static String table(List<String> collectors, int objects) {
    PauseLog baseline = run(BASELINE, objects);
    long usualNanos = median(baseline.shortestFirst());
    StringBuilder table =
        new StringBuilder(
            """
            | Collector | Cycles | Full collections | Pauses | Median ms | Longest ms | Its kind \
            | Longest CPU ms | Host collections | Longest / median of mark-compact |
            | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |
            """);
    table.append(row(BASELINE, baseline, usualNanos));
    collectors.forEach(
        collector -> table.append(row(collector, run(collector, objects), usualNanos)));
    return table.toString();
  }

  static PauseLog run(String collector, int objects) {
    long heapBytes = Rings.liveBytes(objects) * 5 / 2;
    try (Jvm jvm =
        Jvm.builder()
            .collector(collector)
            .flags("-Xms" + heapBytes + " -Xmx" + heapBytes)
            .build()) {
      Rings rings = new Rings(jvm, objects);
      PauseLog log = new PauseLog(rings::turns);

      jvm.heap().addListener(log);
      while (log.cycles() < CYCLES || rings.turns() < (long) REPLACEMENTS_PER_OBJECT * objects) {
        rings.turn();
      }
      rings.check();
      return log;
    }
  }

  private static String row(String collector, PauseLog log, long usualNanos) {
    List<PauseLog.Entry> pauses = log.shortestFirst();
    PauseLog.Entry longest = pauses.get(pauses.size() - 1);
    return String.format(
        Locale.ROOT,
        "| %s | %d | %d | %d | %.1f | %.1f | %s | %.1f | %d | %.3f |%n",
        collector,
        log.cycles(),
        log.fullCollections(),
        pauses.size(),
        median(pauses) / 1e6,
        longest.nanos() / 1e6,
        longest.kind(),
        pauses.stream().mapToLong(PauseLog.Entry::cpuNanos).max().orElseThrow() / 1e6,
        log.hostCollections(),
        (double) longest.nanos() / usualNanos);
  }

  private static long median(List<PauseLog.Entry> shortestFirst) {
    return shortestFirst.get(shortestFirst.size() / 2).nanos();
  }
}
