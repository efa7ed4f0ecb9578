package io.jvmmemory.impl.observe;

import static io.jvmmemory.impl.log.Level.DEBUG;
import static io.jvmmemory.impl.log.Level.INFO;
import static io.jvmmemory.impl.log.Level.TRACE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import io.jvmmemory.Configuration;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.PauseListener;
import io.jvmmemory.impl.log.Level;
import io.jvmmemory.impl.log.Log;
import io.jvmmemory.impl.log.Topic;
import io.jvmmemory.impl.metadata.RuntimeMetadata;
import io.jvmmemory.impl.observe.HeapShape.Roles;
import io.jvmmemory.metadata.MetadataUsage;
import io.jvmmemory.options.Era;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Logs any collector in the words of JDK 17's Serial. Nothing is formatted or written until a pause
 * is over, so logging adds nothing to the times that it reports.
 */
public final class GcLog implements PauseListener {
  private static final ImmutableMap<String, String> SERIAL_PHASES =
      ImmutableMap.of(
          "mark", "Phase 1: Mark live objects",
          "compact", "Phase 2: Compute new object addresses",
          "adjust roots", "Phase 3: Adjust pointers",
          "move", "Phase 4: Move objects");

  private record Phase(String name, Duration start) {}

  /** What is known of one collection. It has no event until it finishes. */
  private static final class Notes {
    final String title;
    final Duration start;
    final MetadataUsage metadataBefore;
    final List<Phase> phases = new ArrayList<>();
    CpuTime cpu;
    @Nullable CollectionEvent event;

    Notes(String title, Duration start, MetadataUsage metadataBefore, CpuTime cpu) {
      this.title = title;
      this.start = start;
      this.metadataBefore = metadataBefore;
      this.cpu = cpu;
    }
  }

  private final Log log;
  private final HeapCore core;
  private final RuntimeMetadata metadata;
  private final Options options;
  private final HeapShape shape;
  private final HeapSummary summary;
  private final List<Notes> pause = new ArrayList<>();
  private long nextId;

  private GcLog(Log log, HeapCore core, RuntimeMetadata metadata, Configuration configuration) {
    this.log = log;
    this.core = core;
    this.metadata = metadata;
    options = configuration.options();
    shape = new HeapShape(configuration, core.spaces().usage());
    summary = new HeapSummary(log, core, shape, configuration);
  }

  /** Starts to log a runtime that has not yet collected. */
  public static GcLog start(
      Log log, HeapCore core, RuntimeMetadata metadata, Configuration configuration) {
    GcLog started = new GcLog(log, core, metadata, configuration);
    started.summary.atStart();
    log.flush();
    core.pauses().listeners().add(started);
    return started;
  }

  /** Adds the lines of the exit. The world is stopped. */
  public void summarizeHeap() {
    summary.atExit(metadata.usageNow());
  }

  public void close() {
    log.close();
  }

  @Override
  public void collectionStarted(CollectionKind kind, CollectionCause cause) {
    CpuTime cpu = cpuTime();
    pause.add(new Notes(title(kind, cause), core.pauses().uptime(), metadata.usageNow(), cpu));
  }

  @Override
  public void phaseStarted(String phase) {
    current().phases.add(new Phase(phase, core.pauses().uptime()));
  }

  @Override
  public void collectionFinished(CollectionEvent event) {
    current().event = event;
    current().cpu = cpuTime().since(current().cpu);
  }

  @Override
  public void pauseFinished() {
    for (Notes notes : pause) {
      log.add(notes.start, INFO, Topic.START, "GC(%d) %s", nextId++, notes.title);
      if (notes.event != null) {
        logCollection(notes, notes.event);
      }
    }
    pause.clear();
    log.flush();
  }

  private Notes current() {
    return pause.get(pause.size() - 1);
  }

  private CpuTime cpuTime() {
    return log.takes(Topic.CPU, INFO) ? CpuTime.now() : CpuTime.NONE;
  }

  private void logCollection(Notes notes, CollectionEvent event) {
    Duration end = endOf(event);
    logPhases(notes.phases, event);
    event.tenuringThreshold().ifPresent(threshold -> logAges(event, threshold));
    if (event.outcome() == CollectionOutcome.PROMOTION_FAILED) {
      log.add(end, INFO, Topic.PROMOTION, "GC(%d) Promotion failed", event.id());
    }
    // As in Serial, these come once, and span a young collection and the full one that it led to.
    if (notes == current() && event.kind() != CollectionKind.INCREMENT) {
      logGenerations(requireNonNull(pause.get(0).event).before(), event);
      logMetadata(pause.get(0).metadataBefore, metadata.usageNow(), event);
    }
    Occupancy after = shape.total(event.after());
    log.add(
        end,
        INFO,
        Topic.GC,
        "GC(%d) %s %dM->%dM(%dM) %.3fms",
        event.id(),
        notes.title,
        shape.total(event.before()).usedBytes() >> 20,
        after.usedBytes() >> 20,
        after.committedBytes() >> 20,
        millis(event.pause()));
    log.add(
        end,
        INFO,
        Topic.CPU,
        "GC(%d) User=%.2fs Sys=%.2fs Real=%.2fs",
        event.id(),
        notes.cpu.userSeconds(),
        notes.cpu.systemSeconds(),
        millis(event.pause()) / 1000);
  }

  /** Parsers know Serial's four phases. Any others are at a level that they pass over. */
  private void logPhases(List<Phase> phases, CollectionEvent event) {
    for (int i = 0; i < phases.size(); i++) {
      Phase phase = phases.get(i);
      Duration end = i + 1 < phases.size() ? phases.get(i + 1).start() : endOf(event);
      String known = shape.isSerial() ? SERIAL_PHASES.get(phase.name()) : null;
      String name = known == null ? phase.name() : known;
      Level level = known == null ? DEBUG : INFO;
      double millis = millis(end.minus(phase.start()));
      log.add(phase.start(), level, Topic.PHASE_START, "GC(%d) %s", event.id(), name);
      log.add(end, level, Topic.PHASES, "GC(%d) %s %.3fms", event.id(), name, millis);
    }
  }

  private void logAges(CollectionEvent event, int threshold) {
    Duration end = endOf(event);
    long id = event.id();
    String thresholds =
        "threshold "
            + threshold
            + " (max threshold "
            + options.get(JvmOptions.MAX_TENURING_THRESHOLD)
            + ")";
    // HotSpot rounds down to its own words, of 8 bytes.
    long desired = event.desiredSurvivorBytes() & -Long.BYTES;
    log.add(
        end,
        DEBUG,
        Topic.AGE,
        "GC(%d) Desired survivor size %d bytes, new %s",
        id,
        desired,
        thresholds);

    log.add(end, TRACE, Topic.AGE, "GC(%d) Age table with %s", id, thresholds);
    long total = 0;
    for (int age = 1; age < event.bytesByAge().size(); age++) {
      long bytes = event.bytesByAge().get(age);
      total += bytes;
      if (bytes > 0) {
        log.add(
            end,
            TRACE,
            Topic.AGE,
            "GC(%d) - age %3d: %10d bytes, %10d total",
            id,
            age,
            bytes,
            total);
      }
    }
  }

  private void logGenerations(List<SpaceUsage> before, CollectionEvent event) {
    List<SpaceUsage> after = event.after();
    if (after.stream().anyMatch(space -> shape.isYoung(space.name()))) {
      String young = shape.young(before).changeTo(shape.young(after), "DefNew");
      if (shape.hasHotSpotLayout()) {
        Roles was = Roles.of(before);
        Roles is = Roles.of(after);
        young += " " + Occupancy.of(was.eden()).changeTo(Occupancy.of(is.eden()), "Eden");
        young += " " + Occupancy.of(was.from()).changeTo(Occupancy.of(is.from()), "From");
      }
      logAtEnd(event, Topic.HEAP, young);
    }
    logAtEnd(event, Topic.HEAP, shape.old(before).changeTo(shape.old(after), "Tenured"));
  }

  private void logMetadata(MetadataUsage before, MetadataUsage after, CollectionEvent event) {
    logAtEnd(
        event,
        Topic.METASPACE,
        options.get(JvmOptions.ERA) != Era.JDK8
            ? Occupancy.of(before).changeTo(Occupancy.of(after), "Perm")
            : String.join(
                " ",
                Occupancy.of(before).changeTo(Occupancy.of(after), "Metaspace"),
                Occupancy.ofNonClass(before).changeTo(Occupancy.ofNonClass(after), "NonClass"),
                Occupancy.ofClassSpace(before).changeTo(Occupancy.ofClassSpace(after), "Class")));
  }

  private void logAtEnd(CollectionEvent event, Topic topic, String text) {
    log.add(endOf(event), INFO, topic, "GC(%d) %s", event.id(), text);
  }

  /** Keeps to the pauses that parsers of Serial's logs accept. */
  private static String title(CollectionKind kind, CollectionCause cause) {
    return switch (kind) {
      case YOUNG -> "Pause Young (" + nameOf(cause) + ")";
      case MIXED -> "Pause Young (Mixed)";
      case INCREMENT -> "Pause Remark";
      case FULL -> "Pause Full (" + nameOf(cause) + ")";
    };
  }

  private static String nameOf(CollectionCause cause) {
    return switch (cause) {
      case ALLOCATION_FAILURE, LAST_RESORT -> "Allocation Failure";
      case METADATA_THRESHOLD -> "Metadata GC Threshold";
      case METADATA_LAST_RESORT -> "Metadata GC Clear Soft References";
      case EXPLICIT -> "System.gc()";
      case PACING -> "Pacing";
      case STRESS -> "Stress";
    };
  }

  private static Duration endOf(CollectionEvent event) {
    return event.uptime().plus(event.pause());
  }

  private static double millis(Duration time) {
    return time.toNanos() / 1e6;
  }
}
