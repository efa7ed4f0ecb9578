package io.jvmmemory.lab.compare;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.Counts;
import io.jvmmemory.lab.results.Plan;
import io.jvmmemory.lab.results.Status;
import io.jvmmemory.lab.results.Times;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The runs of one cell. The first that fails ends it. */
final class Series {
  private final Contestant contestant;
  private final long heapBytes;
  private final List<Timeline> timelines = new ArrayList<>();
  private Trial.@Nullable Completed counted;
  private Trial.@Nullable Failed failure;

  Series(Contestant contestant, long heapBytes) {
    this.contestant = contestant;
    this.heapBytes = heapBytes;
  }

  /** Runs once more. The counts are those of the first run that is repeatable. */
  void run(boolean timed) {
    if (counted == null && failure == null && contestant.races()) {
      accept(contestant.runRepeatably(heapBytes), false);
    }
    if (failure == null) {
      accept(contestant.run(heapBytes), timed);
    }
  }

  long heapBytes() {
    return heapBytes;
  }

  OptionalDouble medianMillis() {
    return failure != null
        ? OptionalDouble.empty()
        : OptionalDouble.of(Timing.of(timelines, 0, OptionalDouble.empty()).runMillis().median());
  }

  Cell toCell(Plan.Place place, long reportedBytes, OptionalDouble baselineMillis) {
    if (failure != null) {
      return failedCell(place, reportedBytes, failure.status(), failure.message());
    }
    Counts counts = requireNonNull(counted).counts();
    Times times = Timing.of(timelines, counts.allocatedBytes(), baselineMillis);
    return new Cell(
        place.workload(),
        place.collector(),
        place.heap(),
        reportedBytes,
        Status.OK,
        null,
        Long.toHexString(counted.checksum()),
        counts,
        times);
  }

  static Cell failedCell(Plan.Place place, long bytes, Status status, @Nullable String message) {
    return new Cell(
        place.workload(),
        place.collector(),
        place.heap(),
        bytes,
        status,
        message,
        null,
        null,
        null);
  }

  private void accept(Trial trial, boolean timed) {
    if (!(trial instanceof Trial.Completed completed)) {
      failure = (Trial.Failed) trial;
      return;
    }
    if (counted == null) {
      counted = completed;
    }
    if (completed.checksum() != counted.checksum()) {
      failure = new Trial.Failed(Status.FAILED, "the checksum differs from run to run", false);
    } else if (timed) {
      timelines.add(completed.timeline());
    }
  }
}
