package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds out in steps what is alive in the tenured regions, as of a snapshot at the beginning.
 *
 * <p>All that is not a tenured object of the snapshot is marked beforehand. So young collections go
 * on meanwhile, and what is allocated or promoted counts as alive. No tenured object moves.
 */
final class MarkingCycle {
  private final CollectorContext context;
  private final Regions regions;
  private final RegionSpace old;
  private final MarkBitmap marks;
  private final RememberedSets remembered;
  private final Candidates candidates;
  private @Nullable Marker marker;
  private @Nullable Scrubber scrubber;

  MarkingCycle(
      CollectorContext context,
      RegionSpaces spaces,
      MarkBitmap marks,
      RememberedSets remembered,
      Candidates candidates) {
    this.context = context;
    this.marks = marks;
    this.remembered = remembered;
    this.candidates = candidates;
    regions = spaces.regions();
    old = spaces.old();
  }

  boolean isActive() {
    return marker != null || scrubber != null;
  }

  /** Returns the marker, between the snapshot and the remark. */
  Optional<Marker> marker() {
    return Optional.ofNullable(marker);
  }

  /** Keeps an object, or null, through the marking. Several host threads may do so at once. */
  void shade(int object) {
    Marker current = marker;
    // Outside a pause bits are only ever set, so a stale read costs no more than the lock.
    if (current != null && object != 0 && !marks.isMarked(object)) {
      synchronized (this) {
        current.trace(object);
      }
    }
  }

  /** Does about {@code words} of work, and returns whether that ended the cycle. */
  boolean step(Cycle cycle, long words) {
    if (scrubber != null) {
      cycle.phase("scrub");
      if (scrubber.step(words)) {
        scrubber = null;
        candidates.publish();
      }
    } else if (marker == null) {
      cycle.phase("initial-mark");
      marker = takeSnapshot(cycle);
    } else {
      cycle.phase("mark");
      if (marker.step(words)) {
        cycle.phase("remark");
        marker.finish(cycle);
        marker = null;
        cycle.phase("cleanup");
        scrubber = cleanUp();
      }
    }
    return !isActive();
  }

  void abandon() {
    marker().ifPresent(Marker::abandon);
    marker = null;
    scrubber = null;
  }

  private Marker takeSnapshot(Cycle cycle) {
    candidates.clear();
    marks.markRange(context.memory().start(), context.memory().end());
    regions.select(Region::isTenured).forEach(region -> marks.clearRange(region.start, region.top));
    Marker started = new Marker(context, cycle, marks);
    started.markRoots();
    regions
        .select(Region::isYoung)
        .forEach(region -> started.markSlotsIn(region.start, region.top));
    return started;
  }

  /** Frees the regions in which nothing is alive, and chooses the candidates among the rest. */
  private Scrubber cleanUp() {
    remembered.drainRecorded(
        slot -> {
          if (marks.isMarked(slot)) {
            remembered.record(slot);
          }
        });
    int[] liveWords = new int[regions.count()];
    for (Region region : regions.select(each -> each.isTenured() && each.top > each.start)) {
      liveWords[region.index] =
          Math.min(region.usedWords(), marks.markedWords(region.start, region.top));
      if (liveWords[region.index] == 0) {
        if (old.isOpen(region)) {
          old.close();
        }
        regions.free(region);
      }
    }
    boolean anyChosen =
        candidates.choose(
            regions.select(region -> region.kind == Region.Kind.OLD && !old.isOpen(region)),
            region -> liveWords[region.index]);
    List<Region> toWalk =
        regions.select(
            region ->
                region.isTenured() && (anyChosen || liveWords[region.index] < region.usedWords()));
    return new Scrubber(context.memory(), marks, remembered, toWalk, anyChosen);
  }
}
