package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.CardTable;
import io.jvmmemory.gc.parts.Compactor;
import io.jvmmemory.gc.parts.ContiguousSpace;
import io.jvmmemory.gc.parts.Evacuator;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import io.jvmmemory.gc.parts.Promotion;
import io.jvmmemory.gc.parts.Workers;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs young and full collections, when and at the sizes that HotSpot's Serial collector would. A
 * collector with its own way to collect the old generation builds on it through {@link #over}.
 */
public final class GenerationalCollector implements Collector {
  private final CollectorContext context;
  private final Generations heap;
  private final ContiguousSpace old;
  private final Sizing sizing;
  private final SerialPolicy policy;
  private final MarkBitmap marks;
  private final Compactor compactor;
  private final Workers workers;
  private final @Nullable ConcurrentOldGeneration concurrent;

  GenerationalCollector(
      CollectorContext context,
      Generations heap,
      Sizing sizing,
      Workers workers,
      @Nullable ConcurrentOldGeneration concurrent) {
    this.concurrent = concurrent;
    this.workers = workers;
    this.context = context;
    this.heap = heap;
    this.sizing = sizing;
    old = heap.old();
    policy = new SerialPolicy(context.options(), heap, sizing, concurrent != null);
    marks = concurrent == null ? new MarkBitmap(context) : concurrent.marks();
    compactor = new Compactor(context, marks);
  }

  /**
   * Places the young generations of the geometry above {@code old}, and installs their barrier. The
   * geometry must be one that {@link Generational} accepts, with no elastic generation.
   */
  public static GenerationalCollector over(CollectorContext context, ConcurrentOldGeneration old) {
    Generations heap = new Generations(context, old.space());
    return new GenerationalCollector(
        context, heap, new FreeRatioSizing(context, heap), Workers.alone(), old);
  }

  /** Returns the barrier and remembered set. */
  public CardTable cards() {
    return heap.cards();
  }

  @Override
  public List<ContiguousSpace> spaces() {
    return List.copyOf(heap.spaces());
  }

  @Override
  public boolean allocate(AllocationRequest request) {
    if (allocateYoung(request)) {
      return true;
    }
    return switch (request.attempt()) {
      case FIRST ->
          policy.triesOldBeforeCollecting(request.words())
              && (concurrent == null ? old.allocateUnbuffered(request) : allocateOld(request));
      case AFTER_COLLECTION -> allocateOld(request);
      case LAST -> old.allocateUnbuffered(request) || allocateInMiddle(request);
    };
  }

  @Override
  public void collect(Pause pause) {
    int requestWords = pause.request().map(AllocationRequest::words).orElse(0);
    sizing.pauseStarted(requestWords);
    if (policy.startsWithFullCollection(pause, requestWords)
        || !collectYoung(pause, requestWords)) {
      collectFull(pause);
    }
    if (policy.promotesIntoHoles(pause, requestWords) && !promoteEverything(pause)) {
      collectFull(pause);
    }
  }

  @Override
  public Inspection inspection() {
    return new GenerationalInspection(context.memory(), heap, policy, sizing);
  }

  @Override
  public void close() {
    workers.close();
  }

  private boolean allocateYoung(AllocationRequest request) {
    if (policy.isPretenured(request.words())) {
      // The threshold does not apply to an object that comes with a new buffer.
      return request.wantsBuffer() && heap.eden().allocate(request);
    }
    if (heap.eden().allocate(request)) {
      return true;
    }
    BumpSpace from = heap.young().get(0).from();
    return policy.isTight() && from != null && from.allocateUnbuffered(request);
  }

  private boolean allocateOld(AllocationRequest request) {
    if (request.words() > old.largestFreeWords()) {
      sizing.growOld(request.words());
    }
    return old.allocateUnbuffered(request);
  }

  private boolean allocateInMiddle(AllocationRequest request) {
    for (YoungGeneration generation : heap.young().subList(1, heap.young().size())) {
      if (generation.eden().allocateUnbuffered(request)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the collection was enough. */
  private boolean collectYoung(Pause pause, int requestWords) {
    int level = policy.levelToCollect();
    Tenuring tenuring = policy.tenuring(level);
    try (Cycle cycle = pause.begin(CollectionKind.YOUNG)) {
      if (!policy.isSafeToCollect(level)) {
        cycle.reportOutcome(CollectionOutcome.SKIPPED);
        tenuring.samplePromotion(0);
        return false;
      }
      BumpSpace to = heap.young().get(level).to();
      Evacuator evacuator = newEvacuator(cycle, level, to, tenuring.threshold());
      boolean emptied = evacuate(cycle, evacuator);
      tenuring.samplePromotion(evacuator.promotedWords());
      if (emptied && to != null) {
        tenuring.adjustThreshold(evacuator.ages(), to.capacityWords());
        cycle.reportTenuringThreshold(tenuring.threshold(), tenuring.targetWords());
      }
      if (!emptied || policy.needsFullAfterYoung(requestWords)) {
        return false;
      }
      sizing.afterYoungOnlyPause();
      return true;
    }
  }

  /** Returns whether the old generation took all young objects. */
  private boolean promoteEverything(Pause pause) {
    try (Cycle cycle = pause.begin(CollectionKind.YOUNG)) {
      return evacuate(cycle, newEvacuator(cycle, heap.oldestYoungLevel(), null, 0));
    }
  }

  private Evacuator newEvacuator(Cycle cycle, int level, @Nullable BumpSpace to, int threshold) {
    Promotion promotion =
        new Promotion(new PromotionAllocator(heap, sizing, level), threshold, heap.cards());
    return new Evacuator(context, cycle, heap.spacesInUse(level), to, promotion);
  }

  private boolean evacuate(Cycle cycle, Evacuator evacuator) {
    cycle.phase("evacuate");
    boolean emptied = evacuator.evacuate(workers);
    if (emptied) {
      heap.young().forEach(YoungGeneration::restoreCopyReserve);
      sizing.afterYoungCollection();
    }
    if (concurrent != null) {
      concurrent.afterYoungCollection();
    }
    return emptied;
  }

  private void collectFull(Pause pause) {
    boolean lastResort = pause.cause() == CollectionCause.LAST_RESORT;
    try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
      if (concurrent != null) {
        concurrent.beforeFullCollection(cycle);
      }
      cycle.phase("mark");
      heap.spaces().forEach(marks::clear);
      Marker marker = new Marker(context, cycle, marks);
      marker.markFromRoots(workers);

      int fixedEnd = settleOld(cycle, lastResort);
      cycle.phase("compact");
      sizing.beforeCompaction();
      List<BumpSpace> young = heap.spacesInUse(heap.oldestYoungLevel());
      compactor.compact(cycle, old, fixedEnd, young, marker);

      young.forEach(this::resetAges);
      heap.young().forEach(YoungGeneration::restoreCopyReserve);
      sizing.afterFullCollection();
      heap.rebuildCards();
      policy.fullCollectionFinished();
    }
  }

  /** Deals with the part of the old generation that does not move, and returns where it ends. */
  private int settleOld(Cycle cycle, boolean lastResort) {
    if (concurrent != null) {
      return marks.nextUnmarked(old.start(), old.top());
    }
    if (old instanceof FreeListSpace swept) {
      cycle.phase("sweep");
      swept.sweep(marks);
      return swept.top();
    }
    return ((BumpSpace) old).keepDeadSpace(marks, policy.allowedDeadWords(lastResort));
  }

  private void resetAges(BumpSpace space) {
    Memory memory = context.memory();
    memory.forEachObject(space.start(), space.top(), object -> memory.store(object, 0));
  }
}
