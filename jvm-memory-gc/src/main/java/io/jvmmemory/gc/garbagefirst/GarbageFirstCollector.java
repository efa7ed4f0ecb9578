package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.Compactor;
import io.jvmmemory.gc.parts.Extent;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.gc.parts.Marker;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.layout.RegionGrid;
import java.util.List;

/** Allocates in regions, and chooses among a step, an evacuation and a full collection. */
final class GarbageFirstCollector implements Collector {
  private final CollectorContext context;
  private final Regions regions;
  private final RememberedSets remembered;
  private final Candidates candidates;
  private final Policy policy;
  private final RegionSpaces spaces;
  private final MarkBitmap marks;
  private final MarkingCycle marking;
  private final Evacuation evacuation;
  private final Compactor compactor;

  GarbageFirstCollector(CollectorContext context, RegionGrid grid) {
    this.context = context;
    regions = new Regions(context.memory(), grid);
    remembered = new RememberedSets(context, regions);
    candidates = new Candidates(context.options(), regions, remembered);
    policy = new Policy(context.options(), regions, candidates);
    spaces = RegionSpaces.of(regions, policy);
    marks = new MarkBitmap(context);
    marking = new MarkingCycle(context, spaces, marks, remembered, candidates);
    evacuation = new Evacuation(context, spaces, remembered, policy);
    compactor = new Compactor(context, marks);
    context.watchStoresBelow(context.memory().end(), new Barrier(regions, marking, remembered));
    context.watchWeakLoads(marking::shade);
  }

  @Override
  public List<RegionSpace> spaces() {
    return spaces.all();
  }

  @Override
  public boolean allocate(AllocationRequest request) {
    long extent = regions.isHumongous(request.words()) ? claimHumongous(request) : claim(request);
    if (extent == Extent.NONE) {
      return false;
    }
    policy.allocated(Extent.end(extent) - Extent.start(extent));
    request.grant(Extent.start(extent), Extent.end(extent));
    return true;
  }

  @Override
  public boolean wantsStep() {
    return marking.isActive() ? policy.isStepDue() : policy.wantsMarking();
  }

  @Override
  public void collect(Pause pause) {
    if (pause.isStep()) {
      step(pause);
    } else if (pause.requiresFullCollection()) {
      collectFull(pause);
    } else {
      evacuate(pause, policy.takeOldRegions());
      if (!pause
          .request()
          .map(request -> spaces.homeOf(request.words()).hasRoom(request.words()))
          .orElse(true)) {
        collectFull(pause);
      }
    }
  }

  @Override
  public Inspection inspection() {
    return new GarbageFirstInspection(context.memory(), regions, remembered, marking, policy);
  }

  private long claim(AllocationRequest request) {
    int words = request.words();
    // No humongous object may fit in a buffer, and none may keep the next step waiting.
    int maxBuffer =
        Math.min(
            regions.words() / 2, marking.isActive() ? policy.strideWords() : Integer.MAX_VALUE);
    int buffer = Math.min(request.bufferWords(policy.edenLimit() * regions.words()), maxBuffer);
    long extent = spaces.eden().claim(words, words + buffer);
    // With nothing young, eden failed for want of a free region. The rest of the open old one then
    // serves without two collections for each object.
    boolean mayOverflow =
        request.attempt() != AllocationRequest.Attempt.FIRST || regions.youngCount() == 0;
    return extent == Extent.NONE && mayOverflow ? spaces.old().claim(words, words) : extent;
  }

  private long claimHumongous(AllocationRequest request) {
    int words = request.words();
    boolean takesCopyReserve =
        regions.freeCount() - regions.countToHold(words) < regions.youngCount();
    if (takesCopyReserve && request.attempt() == AllocationRequest.Attempt.FIRST) {
      return Extent.NONE;
    }
    long extent = spaces.humongous().claim(words, words);
    policy.resizeEden();
    return extent;
  }

  private void step(Pause pause) {
    boolean starts = !marking.isActive();
    if (starts && regions.count(Region.Kind.EDEN) > 1) {
      // The snapshot scans every young object, so it is short only after a young collection.
      evacuate(pause, List.of());
      if (pause.cause() == CollectionCause.PACING) {
        return;
      }
    }
    try (Cycle cycle = pause.begin(CollectionKind.INCREMENT)) {
      if (starts) {
        policy.markingStarted();
      }
      policy.stepped();
      if (marking.step(cycle, policy.stepWords())) {
        oldGenerationChanged();
      } else {
        cycle.reportOutcome(CollectionOutcome.IN_PROGRESS);
      }
    }
  }

  private void evacuate(Pause pause, List<Region> old) {
    try (Cycle cycle = pause.begin(old.isEmpty() ? CollectionKind.YOUNG : CollectionKind.MIXED)) {
      cycle.phase("evacuate");
      evacuation.run(cycle, old);
      cycle.reportTenuringThreshold(policy.tenuringThreshold(), policy.survivorTargetWords());
      if (old.isEmpty()) {
        policy.resizeEden();
      } else {
        oldGenerationChanged();
      }
    }
  }

  private void collectFull(Pause pause) {
    try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
      marking.abandon();
      candidates.clear();
      remembered.clear();
      cycle.phase("mark");
      spaces.all().forEach(marks::clear);
      new Marker(context, cycle, marks).markFromRoots();
      cycle.phase("compact");
      List<Region> used = regions.select(region -> region.kind != Region.Kind.FREE);
      long[] sources =
          used.stream().mapToLong(region -> Extent.of(region.start, region.top)).toArray();
      spaces.all().forEach(RegionSpace::close);
      used.forEach(regions::free);
      compactor.compact(cycle, sources, spaces);
      oldGenerationChanged();
    }
  }

  private void oldGenerationChanged() {
    policy.tenuredGarbageReclaimed();
    policy.resizeEden();
  }
}
