package io.jvmmemory.lab.cli;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.lab.compare.Experiment;
import io.jvmmemory.lab.compare.Meter;
import io.jvmmemory.lab.dump.HeapDump;
import io.jvmmemory.lab.dump.LiveSet;
import io.jvmmemory.lab.dump.LoadedHeap;
import io.jvmmemory.options.JvmOptions;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** What {@code replay} does with a heap dump. */
final class DumpReplay {
  private static final int CLASSES_SHOWN = 5;

  /** The components are the names in JSON. */
  record Report(
      String file,
      String collector,
      long maxHeapBytes,
      long classes,
      long allocatedObjects,
      long liveObjects,
      long liveBytes,
      long danglingReferences,
      double readMillis,
      double loadMillis,
      double fullCollectionMillis,
      CostReport cost,
      List<LiveSet.LiveClass> liveClasses) {}

  private final HeapDump dump;
  private final double readMillis;

  DumpReplay(Path file) {
    long start = System.nanoTime();
    dump = HeapDump.read(file);
    readMillis = millisSince(start);
  }

  /** Replays in the heap that the flags give, or else in one that fits. */
  Report run(Jvm.Builder builder, ReportedReplay page) {
    boolean sized = Experiment.sizesHeap(builder.configuration());
    if (!sized) {
      builder.option(JvmOptions.MAX_HEAP_SIZE, dump.suggestedHeapBytes());
    }
    while (true) {
      try (Jvm jvm = builder.build()) {

        return page.record(jvm, () -> replay(jvm));
      } catch (JvmOutOfMemoryException e) {
        if (e.area() != JvmOutOfMemoryException.Area.HEAP) {
          throw e;
        }
        long tried = HeapSearch.maxHeapBytes(builder.configuration());
        long larger = largerHeap(builder.configuration());
        if (sized || larger == tried) {
          throw tooSmall(tried, larger);
        }
        builder.option(JvmOptions.MAX_HEAP_SIZE, larger);
      }
    }
  }

  private long largerHeap(Configuration tooSmall) {
    long young =
        tooSmall.options().isSet(JvmOptions.NEW_SIZE)
            ? tooSmall.options().get(JvmOptions.NEW_SIZE)
            : 0;
    long tried = HeapSearch.maxHeapBytes(tooSmall);
    long suggested = dump.suggestedHeapBytes() + young;
    return Math.min(suggested > tried ? suggested : 2 * tried, Memory.MAX_BYTES);
  }

  private UsageException tooSmall(long tried, long larger) {
    return new UsageException(
        dump.name()
            + ": its "
            + Units.bytes(dump.heapBytes())
            + " of objects do not fit a heap of "
            + Units.bytes(tried)
            + (larger > tried
                ? "; give -Xmx" + (larger >> 20) + "m"
                : ", which is the largest; mark-compact needs the least room"));
  }

  private Report replay(Jvm jvm) {
    Meter meter = Meter.start(jvm);
    long start = System.nanoTime();
    LoadedHeap loaded = dump.load(jvm);
    double loadMillis = millisSince(start);
    start = System.nanoTime();
    jvm.heap().collect();
    double collectionMillis = millisSince(start);
    CostReport cost = CostReport.of(meter.read());
    LiveSet live = loaded.liveSet();
    return new Report(
        dump.name(),
        jvm.configuration().collector().name(),
        HeapSearch.maxHeapBytes(jvm.configuration()),
        dump.classes(),
        dump.objects(),
        live.objects(),
        live.bytes(),
        loaded.danglingReferences(),
        readMillis,
        loadMillis,
        collectionMillis,
        cost,
        live.classes());
  }

  private static double millisSince(long startNanos) {
    return (double) (System.nanoTime() - startNanos) / 1e6;
  }

  static void print(Report report, PrintWriter out) {
    new Table(2, "dump", report.file())
        .row("collector", report.collector())
        .row("heap", Units.bytes(report.maxHeapBytes()))
        .row("classes", Units.count(report.classes()))
        .row("allocated objects", Units.count(report.allocatedObjects()))
        .row("live objects", Units.count(report.liveObjects()))
        .row("live bytes", Units.count(report.liveBytes()))
        .row("dangling references", Units.count(report.danglingReferences()))
        .row("reading", Units.millis(report.readMillis()))
        .row("loading", Units.millis(report.loadMillis()))
        .row("full collection", Units.millis(report.fullCollectionMillis()))
        .print(out);
    out.println();
    new Table(0, CostReport.HEADINGS).row(report.cost().cells()).print(out);
    if (report.liveObjects() > 0) {
      Table classes = new Table(1, "largest classes", "live objects", "bytes");
      report.liveClasses().stream()
          .limit(CLASSES_SHOWN)
          .forEach(
              live ->
                  classes.row(live.name(), Units.count(live.objects()), Units.count(live.bytes())));
      out.println();
      classes.print(out);
    }
  }
}
