package com.example.gc;

import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.Extent;
import java.util.function.IntPredicate;

/** Copies the reachable objects of part of the heap to the end of a space, breadth first. */
final class Cheney implements Tracer {
  private final Memory memory;
  private final Cycle cycle;
  private final Trace trace;
  private final IntPredicate collected;
  private final BumpSpace to;
  private final int firstCopy;
  private int scan;

  Cheney(Memory memory, Cycle cycle, IntPredicate collected, BumpSpace to) {
    this.memory = memory;
    this.cycle = cycle;
    this.collected = collected;
    this.to = to;
    trace = cycle.newTrace();
    firstCopy = to.top();
    scan = firstCopy;
  }

  /** Returns the words copied. */
  int copyReachable() {
    trace.roots(this);
    trace.finish(this);
    return to.top() - firstCopy;
  }

  void update(int slot) {
    int object = memory.load(slot);
    if (object != 0) {
      memory.store(slot, trace(object));
    }
  }

  @Override
  public int trace(int object) {
    if (survivorOf(object) == 0) {
      int size = memory.sizeOf(object);
      int copy = Extent.start(to.claim(size, size));
      memory.move(object, copy, size);
      memory.store(object, copy); // The header word is ours, and 0 until now.
      cycle.countSurvivors(1, size);
    }
    return survivorOf(object);
  }

  @Override
  public int survivorOf(int object) {
    return collected.test(object) ? memory.load(object) : object;
  }

  @Override
  public void drain() {
    for (; scan < to.top(); scan = memory.next(scan)) {
      memory.forEachStrongSlot(scan, trace, this::update);
    }
  }
}
