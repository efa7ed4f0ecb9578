package io.jvmmemory.gc.immix;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.Evacuator;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import io.jvmmemory.heap.CollectionKind;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The collections of {@link Immix} and, with generations, of {@link StickyImmix}. */
final class ImmixCollector implements Collector {
  /** The evacuations that may make room for an object, before they cost more than sliding. */
  private static final int CHEAP_PASSES = 2;

  /** The further ones, if a pinned object rules sliding out. */
  private static final int LAST_PASSES = 30;

  /**
   * A full collection is due when promotions leave one part in this many of what the last one
   * freed.
   */
  private static final int YOUNG_SHARE = 4;

  private final CollectorContext context;
  private final Grid grid;
  private final MarkBitmap marks;
  private final ImmixSpace space;
  private final Defragmenter defragmenter;
  private final LastCompaction lastCompaction;
  private final @Nullable StickyMarks generations;
  private final int defragThreshold;
  private int freeAfterFull;
  private boolean fullIsDue;

  /** Whether the last collection evacuated, and still freed little of what lay unused. */
  private boolean starved;

  ImmixCollector(CollectorContext context, boolean generational) {
    this.context = context;
    grid = Grid.of(context);
    marks = new MarkBitmap(context);
    space = new ImmixSpace(context, grid, marks);
    defragmenter = new Defragmenter(context, grid, space);
    lastCompaction = new LastCompaction(context, grid, space, marks);
    defragThreshold = context.options().get(Immix.DEFRAG_THRESHOLD);
    freeAfterFull = grid.words();
    generations = generational ? new StickyMarks(context, marks) : null;
    if (generations != null) {
      context.watchStoresBelow(grid.end(), generations);
    }
  }

  @Override
  public List<ImmixSpace> spaces() {
    return List.of(space);
  }

  @Override
  public boolean allocate(AllocationRequest request) {
    return space.allocate(request);
  }

  @Override
  public Inspection inspection() {
    return new ImmixInspection(grid, space, generations);
  }

  @Override
  public void collect(Pause pause) {
    int words = pause.request().map(AllocationRequest::words).orElse(0);
    if (generations != null && !pause.requiresFullCollection() && !fullIsDue) {
      collectYoung(pause, generations);
      if (words == 0 || space.fits(words)) {
        return;
      }
    }
    if (starved && words > 0 && !lastCompaction.wasBlocked()) {
      slide(pause);
    } else {
      evacuate(pause, () -> space.isFragmented(defragThreshold) && defragmenter.chooseFragmented());
    }
    if (words > 0) {
      makeRoom(pause, words);
    }
  }

  private void collectYoung(Pause pause, StickyMarks remembered) {
    try (Cycle cycle = pause.begin(CollectionKind.YOUNG)) {
      cycle.phase("mark");
      Marker marker = new Marker(context, cycle, marks);
      remembered.traceRemembered(marker);
      marker.markFromRoots();
      cycle.phase("sweep");
      space.sweepYoung();
    }
    fullIsDue = space.lines().totalWords() < freeAfterFull / YOUNG_SHARE;
  }

  private void makeRoom(Pause pause, int words) {
    if (words > grid.words() - space.liveWords() - space.keptWords()) {
      return;
    }
    defragmenter.forgetStuck();
    evacuateFor(pause, words, CHEAP_PASSES);
    if (!space.fits(words)) {
      slide(pause);
      evacuateFor(pause, words, lastCompaction.wasBlocked() ? LAST_PASSES : 0);
    }
  }

  /** Evacuates again and again, each time into what the last time freed, until the object fits. */
  private void evacuateFor(Pause pause, int words, int passes) {
    boolean hopeful = true;
    for (int pass = 0; hopeful && pass < passes && !space.fits(words); pass++) {
      hopeful = evacuate(pause, () -> defragmenter.chooseFor(words));
    }
  }

  /** Only marks, unless {@code chooseCandidates} finds any, and returns whether it did. */
  private boolean evacuate(Pause pause, BooleanSupplier chooseCandidates) {
    return collectFully(pause, chooseCandidates, /* slides= */ false);
  }

  private void slide(Pause pause) {
    collectFully(pause, () -> false, /* slides= */ true);
  }

  private boolean collectFully(Pause pause, BooleanSupplier chooseCandidates, boolean slides) {
    try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
      if (generations != null) {
        generations.forget();
      }
      space.allocator().reset();
      marks.clear(space);
      Evacuator evacuator = null;
      if (chooseCandidates.getAsBoolean()) {
        cycle.phase("mark and evacuate");
        evacuator =
            new Evacuator(context, cycle, defragmenter.candidates(), space.allocator(), marks);
        evacuator.evacuate();
      } else {
        cycle.phase("mark");
        new Marker(context, cycle, marks).markFromRoots();
      }
      if (slides) {
        lastCompaction.run(cycle);
      }
      cycle.phase("sweep");
      space.sweepAll();
      if (evacuator != null) {
        defragmenter.learnFrom(evacuator);
      }
      freeAfterFull = space.lines().totalWords();
      fullIsDue = false;
      starved = evacuator != null && space.isStarved();
      return evacuator != null;
    }
  }
}
