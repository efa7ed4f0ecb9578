package io.jvmmemory.gc.counting;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.AddressStack;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.SpaceHeadroom;
import io.jvmmemory.heap.CollectionKind;
import java.util.List;

/** Collects by counts at short intervals, and looks for cycles when that frees too little. */
final class CountingCollector implements Collector {
  /** Cycles are due when only one part in this many is left of the room after the last search. */
  private static final int PRESSURE_DIVISOR = 4;

  /** Every pause visits each root, which this much allocation pays for. */
  private static final int INTERVAL_WORDS_PER_ROOT = 16;

  private final CollectorContext context;
  private final Memory memory;
  private final FreeListSpace space;
  private final Counts counts;
  private final boolean collectsCycles;

  /** The objects that are not new. A hole is a run of clear bits, which is how it coalesces. */
  private final MarkBitmap survivors;

  private long collectAtWords;
  private int roomAfterFullCollection;
  private int keptObjects;
  private int keptWords;

  CountingCollector(CollectorContext context) {
    this.context = context;
    memory = context.memory();
    space = new FreeListSpace(context, context.geometry().spaces().get(0), memory.start());
    counts = new Counts(context);
    collectsCycles = context.options().get(ReferenceCounting.COLLECT_CYCLES);
    survivors = new MarkBitmap(context);
    roomAfterFullCollection = roomWords();
    context.watchStoresBelow(memory.end(), counts);
    startInterval();
  }

  @Override
  public List<FreeListSpace> spaces() {
    return List.of(space);
  }

  @Override
  public boolean allocate(AllocationRequest request) {
    return space.occupiedWords() < collectAtWords && space.allocate(request);
  }

  @Override
  public void collect(Pause pause) {
    if (!pause.requiresFullCollection()) {
      collectByCounts(pause);
    }
    if (pause.requiresFullCollection() || (collectsCycles && isShortOfRoom(pause))) {
      collectFully(pause);
    }
  }

  @Override
  public Inspection inspection() {
    return collectsCycles ? SpaceHeadroom.of(space) : SpaceHeadroom.unreclaimed(space);
  }

  /** Touches the roots, the suspects, the new objects and the dead, and nothing else. */
  private void collectByCounts(Pause pause) {
    try (Cycle cycle = pause.begin(CollectionKind.MIXED)) {
      AddressStack dead = findDead(cycle, /* trial= */ false);
      cycle.phase("free");
      unmarkDeleted(dead);
      space.forEachClaim((start, end) -> keepNewObjects(start, end, dead));
      dead.sort();
      for (int i = 0, freedEnd = 0; i < dead.size(); i++) {
        if (dead.get(i) >= freedEnd && !survivors.isMarked(dead.get(i))) {
          freedEnd = space.sweepAround(survivors, dead.get(i));
        }
      }
      dead.release();
      end(pause, cycle);
    }
  }

  private void collectFully(Pause pause) {
    try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
      findDead(cycle, collectsCycles).release();
      cycle.phase("sweep");
      survivors.clear(space);
      memory.forEachObject(
          space.start(),
          space.top(),
          object -> {
            if (!counts.has(object, Counts.DELETED)) {
              keep(object);
            }
          });
      space.sweep(survivors);
      roomAfterFullCollection = roomWords();
      end(pause, cycle);
    }
  }

  private AddressStack findDead(Cycle cycle, boolean trial) {
    Deletion deletion = new Deletion(context, cycle, counts, survivors, trial);
    if (trial) {
      cycle.phase("trial deletion");
      deletion.deleteOnTrial(space);
    } else {
      cycle.phase("delete");
      deletion.deleteUnreferenced(space);
    }
    deletion.finish();
    return deletion.formerSurvivors();
  }

  private void unmarkDeleted(AddressStack objects) {
    for (int i = 0; i < objects.size(); i++) {
      int object = objects.get(i);
      if (counts.has(object, Counts.DELETED)) {
        survivors.clearRange(object, memory.next(object));
      }
    }
  }

  /** Keeps the live objects of a range, and adds to {@code dead} one object of each run between. */
  private void keepNewObjects(int start, int end, AddressStack dead) {
    boolean inDeadRun = false;
    for (int object = start; object < end; object = memory.next(object)) {
      if (memory.isGap(object) || counts.has(object, Counts.DELETED)) {
        if (!inDeadRun) {
          dead.push(object);
        }
        inDeadRun = true;
      } else {
        inDeadRun = false;
        counts.set(object, Counts.CANDIDATE);
        keep(object);
      }
    }
  }

  private void keep(int object) {
    if (!survivors.isMarked(object)) {
      int words = memory.sizeOf(object);
      survivors.markRange(object, object + words);
      keptObjects++;
      keptWords += words;
    }
  }

  private void end(Pause pause, Cycle cycle) {
    cycle.countSurvivors(keptObjects, keptWords);
    space.growAfter(pause);
    startInterval();
  }

  private void startInterval() {
    keptObjects = 0;
    keptWords = 0;
    space.noteClaims(true);
    long chosen = context.options().get(ReferenceCounting.COUNTING_INTERVAL) / Memory.WORD_BYTES;
    long forRoots = INTERVAL_WORDS_PER_ROOT * (counts.suspectCount() + 1L);
    collectAtWords = space.occupiedWords() + Math.max(chosen, forRoots);
  }

  private boolean isShortOfRoom(Pause pause) {
    return pause.request().map(AllocationRequest::words).orElse(0) > space.largestFreeWords()
        || roomWords() < roomAfterFullCollection / PRESSURE_DIVISOR;
  }

  private int roomWords() {
    return space.maxWords() - space.occupiedWords();
  }
}
