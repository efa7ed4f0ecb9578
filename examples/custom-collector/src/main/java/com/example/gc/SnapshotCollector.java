package com.example.gc;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.Extent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.List;
import java.util.Optional;

/** Marks in steps behind a snapshot barrier, and sweeps in the last step. */
final class SnapshotCollector implements Collector {
  private static final int STEPS = 32; // To mark a full heap

  private final NextFitSpace space;
  private final SnapshotTracer tracer;
  private final int capacityWords;
  private int strideWords;
  private int stepBelowFreeWords;

  SnapshotCollector(CollectorContext context) {
    space = new NextFitSpace(context);
    tracer = new SnapshotTracer(context);
    capacityWords = space.freeWords();
    planCycle();
    context.watchStoresBelow(
        context.memory().end(), (holder, slot, oldValue, newValue) -> tracer.shade(oldValue));
    context.watchWeakLoads(tracer::shade);
  }

  /** A cycle starts when half of the free words are gone, and ends within half of the rest. */
  private void planCycle() {
    stepBelowFreeWords = space.freeWords() / 2;
    strideWords = (space.freeWords() / 4 / STEPS) & -2;
  }

  @Override
  public List<NextFitSpace> spaces() {
    return List.of(space);
  }

  @Override
  public boolean allocate(AllocationRequest request) {
    int buffer = Math.min(request.bufferWords(capacityWords), strideWords);
    long range = space.claim(request.words(), request.words() + buffer);
    if (range == Extent.NONE) {
      return false;
    }
    if (tracer.isMarking()) {
      tracer.blacken(Extent.start(range), Extent.end(range));
    }
    request.grant(Extent.start(range), Extent.end(range));
    return true;
  }

  @Override
  public boolean wantsStep() {
    return space.freeWords() < stepBelowFreeWords;
  }

  @Override
  public void collect(Pause pause) {
    boolean step = pause.isStep();
    try (Cycle cycle = pause.begin(step ? CollectionKind.INCREMENT : CollectionKind.FULL)) {
      if (!step || !tracer.isMarking()) {
        tracer.start(cycle);
      }
      if (step && !tracer.scan(capacityWords / STEPS)) {
        stepBelowFreeWords = space.freeWords() - strideWords;
        cycle.reportOutcome(CollectionOutcome.IN_PROGRESS);
      } else {
        tracer.finish(cycle);
        space.sweep(object -> tracer.survivorOf(object) != 0);
        planCycle();
      }
    }
  }

  @Override
  public Inspection inspection() {
    return new Inspection() {
      @Override
      public Optional<Marking> marking() {
        return tracer.isMarking() ? Optional.of(tracer) : Optional.empty();
      }
    };
  }
}
