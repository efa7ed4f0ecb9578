package io.jvmmemory.lab.report.run;

import static java.util.Comparator.comparingLong;

import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.lab.report.Report;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been kept of a run so far. */
final class Recording {
  private static final int MAX_JSON_BYTES = 4_000_000;

  /** After so many halvings there is nothing left to halve. */
  private static final int MAX_HALVINGS = 10;

  /** Each sort is sampled apart, so that the rare are not lost among the common. */
  private record Sort(CollectionKind kind, boolean lastResort) {}

  /** The value that {@code run.js} is given. The totals are those of the whole runtime. */
  private record Data(
      List<String> spaces,
      long collections,
      long fullCollections,
      long allocatedBytes,
      long copiedBytes,
      long totalPauseNanos,
      long pointsSeen,
      List<Timeline.Point> points,
      List<Frame> frames) {}

  private final List<String> spaces;
  private final Timeline timeline = new Timeline();
  private final Map<Sort, FrameSample> samples = new HashMap<>();
  private HeapStatistics totals;
  private long originNanos = System.nanoTime();
  private long nanos;
  private @Nullable Frame end;

  Recording(List<String> spaces, HeapStatistics totals) {
    this.spaces = spaces;
    this.totals = totals;
  }

  synchronized void add(Levels levels, HeapStatistics totals, @Nullable CollectionEvent finished) {
    this.totals = totals;
    nanos = System.nanoTime() - originNanos;
    timeline.add(
        new Timeline.Point(
            timeline.count(),
            nanos,
            totals.allocatedBytes(),
            levels,
            finished == null ? null : finished.kind(),
            finished == null ? 0 : finished.pause().toNanos()));
  }

  /** Takes the recorder's own time off the clock. */
  synchronized void discount(long ownNanos) {
    originNanos += ownNanos;
  }

  synchronized boolean wants(CollectionKind kind, CollectionCause cause) {
    return sampleOf(kind, cause).wantsNext(totals.allocatedBytes());
  }

  synchronized void add(CollectionEvent event, Snapshot before, Snapshot after) {
    Frame frame = Frame.of(nanos, totals.allocatedBytes(), event, List.of(before, after));
    sampleOf(event.kind(), event.cause()).add(frame, before.visits() + after.visits());
  }

  synchronized void end(Snapshot last) {
    end = Frame.of(nanos, totals.allocatedBytes(), null, List.of(last));
  }

  synchronized Object data() {
    Data data = current();
    for (int i = 0; i < MAX_HALVINGS && Report.bytesOf(data) > MAX_JSON_BYTES; i++) {
      timeline.halve();
      samples.values().forEach(FrameSample::halve);
      data = current();
    }
    return data;
  }

  private Data current() {
    Stream<Frame> collections =
        samples.values().stream()
            .flatMap(sample -> sample.frames().stream())
            .sorted(comparingLong(Frame::nanos));
    return new Data(
        spaces,
        totals.collections(),
        totals.fullCollections(),
        totals.allocatedBytes(),
        totals.copiedBytes(),
        totals.totalPause().toNanos(),
        timeline.count(),
        timeline.points(),
        Stream.concat(collections, Stream.ofNullable(end)).toList());
  }

  private FrameSample sampleOf(CollectionKind kind, CollectionCause cause) {
    boolean lastResort =
        cause == CollectionCause.LAST_RESORT || cause == CollectionCause.METADATA_LAST_RESORT;
    return samples.computeIfAbsent(new Sort(kind, lastResort), unused -> new FrameSample());
  }
}
