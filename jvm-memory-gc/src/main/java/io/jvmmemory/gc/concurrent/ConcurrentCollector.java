package io.jvmmemory.gc.concurrent;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.generational.ConcurrentOldGeneration;
import io.jvmmemory.gc.generational.GenerationalCollector;
import io.jvmmemory.gc.parts.ContiguousSpace;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.MarkBitmap;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.layout.SpaceSize;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the old generation through its cycles, between the generational collector's pauses. */
final class ConcurrentCollector implements Collector, ConcurrentOldGeneration {
  /** How many words a step sweeps for each that it could have marked. */
  private static final int SWEEP_SPEED = 4;

  private final CollectorContext context;
  private final FreeListSpace old;
  private final MarkBitmap marks;
  private final GenerationalCollector generations;
  private final List<ContiguousSpace> young;
  private final Pacer pacer;
  private @Nullable OldMarking marking;
  private boolean sweeping;
  private boolean compacted;

  ConcurrentCollector(CollectorContext context) {
    this.context = context;
    SpaceSize oldSize = context.geometry().generations().get(1).spaces().get(0);
    old = new FreeListSpace(context, oldSize, context.memory().start());
    marks = new MarkBitmap(context);
    generations = GenerationalCollector.over(context, this);
    young = generations.spaces().subList(0, generations.spaces().size() - 1);
    pacer = new Pacer(context.options(), old, young.get(0).maxWords());
  }

  @Override
  public List<ContiguousSpace> spaces() {
    return generations.spaces();
  }

  @Override
  public boolean allocate(AllocationRequest request) {
    int before = occupiedWords();
    boolean granted = generations.allocate(request);
    pacer.allocated(occupiedWords() - before);
    return granted;
  }

  @Override
  public boolean wantsStep() {
    return isInCycle() ? pacer.isStepDue() : pacer.isCycleDue();
  }

  @Override
  public void collect(Pause pause) {
    if (pause.isStep()) {
      try (Cycle cycle = pause.begin(CollectionKind.INCREMENT)) {
        step(cycle);
        cycle.reportOutcome(
            isInCycle() ? CollectionOutcome.IN_PROGRESS : CollectionOutcome.COMPLETED);
      }
      return;
    }
    compacted = false;
    generations.collect(pause);
    if (compacted) {
      pacer.livenessKnown();
    }
  }

  @Override
  public Inspection inspection() {
    return new ConcurrentInspection(generations.inspection(), marking);
  }

  @Override
  public FreeListSpace space() {
    return old;
  }

  @Override
  public MarkBitmap marks() {
    return marks;
  }

  @Override
  public void afterYoungCollection() {
    if (marking != null) {
      marking.shadeNewcomers();
    }
  }

  @Override
  public void beforeFullCollection(Cycle cycle) {
    if (isInCycle()) {
      cycle.phase("abandon cycle");
    }
    if (marking != null) {
      marking.stop();
    }
    marking = null;
    sweeping = false;
    compacted = true;
    old.forgetHoles();
  }

  private void step(Cycle cycle) {
    if (sweeping) {
      cycle.phase("concurrent sweep");
      sweeping =
          !old.sweepStep((int) Math.min((long) SWEEP_SPEED * pacer.takeStep(), Integer.MAX_VALUE));
    } else if (marking == null) {
      cycle.phase("initial mark");
      marking = new OldMarking(context, cycle, this, young, generations.cards());
      pacer.cycleStarted();
    } else if (marking.step(cycle, pacer.takeStep())) {
      marking = null;
      sweeping = true;
      old.startSweep(marks);
      pacer.livenessKnown();
    }
  }

  private boolean isInCycle() {
    return marking != null || sweeping;
  }

  private int occupiedWords() {
    return young.get(0).occupiedWords() + old.occupiedWords();
  }
}
