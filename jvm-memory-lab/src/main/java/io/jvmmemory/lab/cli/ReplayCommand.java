package io.jvmmemory.lab.cli;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Jvm;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.lab.compare.Experiment;
import io.jvmmemory.lab.compare.Meter;
import io.jvmmemory.lab.dump.HeapDump;
import io.jvmmemory.lab.trace.ReplayResult;
import io.jvmmemory.lab.trace.TraceException;
import io.jvmmemory.lab.trace.TraceFile;
import io.jvmmemory.options.JvmOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** {@code jvm-memory replay}. */
@Command(
    name = "replay",
    description =
        "Replay a GarCoSim trace or load a heap dump, collect fully, and count what is alive.",
    footer = Subcommand.FLAGS_FOOTER)
final class ReplayCommand extends Subcommand {
  /** The first is small so that a trace outgrows it early, when starting again is cheap. */
  private static final List<Long> HEAPS =
      List.of(32L << 20, 512L << 20, 2L << 30, Memory.MAX_BYTES);

  private static final List<Long> PIPE_HEAP = List.of(512L << 20);
  private static final int CLASSES_SHOWN = 5;

  record Report(
      String file,
      String collector,
      long maxHeapBytes,
      long lines,
      long allocatedObjects,
      long liveObjects,
      long liveTraceBytes,
      CostReport cost,
      List<ReplayResult.LiveClass> liveClasses) {}

  @Parameters(paramLabel = "FILE", description = "A trace or an HPROF dump, plain or .gz.")
  @Nullable Path file;

  @CommandLine.Option(names = "--gc", paramLabel = "NAME", description = "The collector.")
  @Nullable String collector;

  @CommandLine.Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an HTML report of the replay, however it ends.")
  @Nullable Path reportFile;

  private long heapBytes;

  ReplayCommand(Arguments arguments) {
    super(arguments);
  }

  @Override
  int run(CollectorCatalog catalog) throws IOException {
    Jvm.Builder builder = newBuilder(catalog, collector);
    builder.configuration().notices().forEach(this::notice);
    try (ReportedReplay page = new ReportedReplay(requireNonNull(file), reportFile, this)) {
      return HeapDump.isDump(file)
          ? replayDump(file, builder, page)
          : replayTrace(file, builder, page);
    }
  }

  private int replayTrace(Path trace, Jvm.Builder builder, ReportedReplay page) throws IOException {
    Report report = replayInSuitableHeap(new TraceFile(trace), builder, page);
    if (json) {
      printJson(report);
    } else {
      print(report);
    }
    return ExitCode.OK;
  }

  private int replayDump(Path dump, Jvm.Builder builder, ReportedReplay page) throws IOException {
    DumpReplay.Report report = new DumpReplay(dump).run(builder, page);
    if (json) {
      printJson(report);
    } else {
      DumpReplay.print(report, out());
    }
    return ExitCode.OK;
  }

  private Report replayInSuitableHeap(TraceFile trace, Jvm.Builder builder, ReportedReplay page) {
    try {
      if (Experiment.sizesHeap(builder.configuration())) {
        return replay(trace, builder, page);
      }
      return HeapSearch.firstFit(
          Files.isRegularFile(trace.path()) ? HEAPS : PIPE_HEAP,
          bytes -> replay(trace, builder.option(JvmOptions.MAX_HEAP_SIZE, bytes), page));
    } catch (TraceException e) {
      if (e.kind() == TraceException.Kind.INVALID) {
        throw e;
      }
      if (heapBytes >= Memory.MAX_BYTES) {
        throw new UsageException(e.getMessage() + ", even in the largest heap");
      }
      String purpose = e.kind() == TraceException.Kind.ZOMBIE ? " to put off collections" : "";
      throw new UsageException(
          e.getMessage() + "; raise -Xmx above " + Units.bytes(heapBytes) + purpose);
    }
  }

  private Report replay(TraceFile trace, Jvm.Builder builder, ReportedReplay page) {
    try (Jvm jvm = builder.build()) {
      heapBytes = HeapSearch.maxHeapBytes(jvm.configuration());
      Meter meter = Meter.start(jvm);
      ReplayResult result = page.record(jvm, () -> trace.replay(jvm));
      result.notices().forEach(this::notice);
      return new Report(
          trace.name(),
          jvm.configuration().collector().name(),
          heapBytes,
          result.lines(),
          result.allocatedObjects(),
          result.liveObjects(),
          result.liveTraceBytes(),
          CostReport.of(meter.read()),
          result.liveClasses());
    }
  }

  private void print(Report report) {
    Table summary = new Table(2, "trace", report.file());
    summary.row("collector", report.collector());
    summary.row("heap", Units.bytes(report.maxHeapBytes()));
    summary.row("lines", Units.count(report.lines()));
    summary.row("allocated objects", Units.count(report.allocatedObjects()));
    summary.row("live objects", Units.count(report.liveObjects()));
    summary.row("live trace bytes", Units.count(report.liveTraceBytes()));
    summary.print(out());

    out().println();
    new Table(0, CostReport.HEADINGS).row(report.cost().cells()).print(out());

    if (report.liveObjects() > 0) {
      Table classes = new Table(1, "largest classes", "live objects", "trace bytes");
      report.liveClasses().stream()
          .limit(CLASSES_SHOWN)
          .forEach(
              live ->
                  classes.row(
                      live.name(), Units.count(live.objects()), Units.count(live.traceBytes())));
      out().println();
      classes.print(out());
    }
  }
}
