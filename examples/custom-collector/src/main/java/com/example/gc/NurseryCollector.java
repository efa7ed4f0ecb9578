package com.example.gc;

import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.gc.parts.AddressStack;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.layout.SpaceSize;
import java.util.List;

/** The policy of {@link Nursery}, and its write barrier. */
final class NurseryCollector implements Collector {
  private final Memory memory;
  private final BumpSpace nursery;
  private final List<BumpSpace> spaces;
  private final AddressStack remembered;
  private BumpSpace old;
  private BumpSpace reserve;

  NurseryCollector(CollectorContext context) {
    memory = context.memory();
    List<SpaceSize> sizes = context.geometry().spaces();
    old = new BumpSpace(memory, sizes.get(1), memory.start());
    reserve = new BumpSpace(memory, sizes.get(2), old.reservedEnd());
    nursery = new BumpSpace(memory, sizes.get(0), reserve.reservedEnd());
    remembered = new AddressStack(context);
    context.watchStoresBelow(nursery.start(), this::remember);
    spaces = List.of(nursery, old, reserve);
    fitNursery();
  }

  private void remember(int holder, int slot, int oldValue, int newValue) {
    // A slot that already refers to the nursery has been remembered.
    if (nursery.contains(newValue) && !nursery.contains(oldValue)) {
      remembered.push(slot);
    }
  }

  @Override
  public List<BumpSpace> spaces() {
    return spaces;
  }

  @Override
  public boolean allocate(AllocationRequest request) {
    if (nursery.allocate(request)) {
      return true;
    }
    // An object that not even an empty nursery can hold is born old.
    boolean granted = nursery.isEmpty() && old.allocateUnbuffered(request);
    fitNursery();
    return granted;
  }

  @Override
  public void collect(Pause pause) {
    if (pause.requiresFullCollection() || nursery.capacityWords() < nursery.maxWords()) {
      collectAll(pause);
    } else {
      collectNursery(pause);
    }
  }

  private void collectNursery(Pause pause) {
    try (Cycle cycle = pause.begin(CollectionKind.YOUNG)) {
      Cheney tracer = new Cheney(memory, cycle, nursery::contains, old);
      while (!remembered.isEmpty()) {
        tracer.update(remembered.pop());
      }
      int promoted = tracer.copyReachable();
      cycle.countCopied(promoted, promoted);
      emptyNursery();
    }
  }

  private void collectAll(Pause pause) {
    try (Cycle cycle = pause.begin(CollectionKind.FULL)) {
      BumpSpace from = old;
      old = reserve;
      reserve = from;
      Cheney tracer = new Cheney(memory, cycle, object -> !old.contains(object), old);
      cycle.countCopied(tracer.copyReachable(), 0);
      from.clear();
      emptyNursery();
    }
  }

  private void emptyNursery() {
    nursery.clear();
    remembered.release();
    fitNursery();
  }

  /** The nursery is never larger than what old has free, so a copy always finds room. */
  private void fitNursery() {
    nursery.resize(old.freeWords() & -BumpSpace.ALIGNMENT_WORDS);
  }
}
