package io.jvmmemory.impl.inspect;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Primitives;
import io.jvmmemory.impl.tracing.Addresses;
import java.util.BitSet;
import java.util.function.Supplier;

/**
 * One check of the heap: each space can be walked and adds up, no two objects overlap, and every
 * root and reachable slot refers to the start of an object. Dead objects may refer to anything.
 */
final class Verification {
  private final HeapCore core;
  private final Memory memory;
  private final ObjectViews views;
  private final String occasion;

  // Each has a bit for every two words.
  private final BitSet occupied = new BitSet();
  private final BitSet starts = new BitSet();
  private final BitSet reached = new BitSet();

  private final Addresses pending = new Addresses();
  private long objectWords;

  Verification(HeapCore core, String occasion) {
    this.core = core;
    this.occasion = occasion;
    memory = core.memory();
    views = new ObjectViews(core, core.methodArea().mirrors());
  }

  void run() {
    core.spaces().usage().forEach(this::walk);
    core.liveness().describeRoots((kind, description, object) -> reach(object, description));
    core.liveness().updateRoots(object -> reach(object, () -> "a weak or class root"));
    while (!pending.isEmpty()) {
      int holder = pending.removeLast();
      memory.forEachSlot(
          holder,
          slot -> reach(memory.load(slot), () -> views.of(holder) + views.slotName(holder, slot)));
    }
  }

  private void walk(SpaceUsage usage) {
    objectWords = 0;
    core.spaces().named(usage.name()).forEachRange((start, end) -> walk(usage.name(), start, end));
    if (objectWords * Memory.WORD_BYTES != usage.usedBytes()) {
      throw failure(
          usage.name()
              + " holds "
              + objectWords * Memory.WORD_BYTES
              + " bytes of objects, but reports "
              + usage);
    }
    if (usage.wastedBytes() < 0 || usage.largestFreeBytes() > usage.freeBytes()) {
      throw failure("the sizes in " + usage + " do not add up");
    }
  }

  private void walk(String space, int start, int end) {
    if (start < memory.start() || end > memory.end() || start > end || ((start | end) & 1) != 0) {
      throw failure(
          space
              + " has the range "
              + hex(start)
              + " to "
              + hex(end)
              + ", which is not in the heap");
    }
    if (!occupied.get(start / 2, end / 2).isEmpty()) {
      throw failure(
          "the range " + hex(start) + " to " + hex(end) + " of " + space + " overlaps another");
    }
    occupied.set(start / 2, end / 2);
    for (int address = start; address < end; ) {
      boolean gap = memory.isGap(address);
      if (!gap
          && (end - address < Memory.MIN_OBJECT_WORDS
              || !core.classes().isInUse(memory.load(address + Memory.CLASS_WORD)))) {
        throw failure(space + " has neither an object nor a gap at " + hex(address));
      }
      int next = memory.next(address);
      if (next <= address || next > end || (next & 1) != 0) {
        throw failure(
            "the "
                + (gap ? "gap" : "object")
                + " at "
                + hex(address)
                + " does not end within its range of "
                + space);
      }
      if (!gap) {
        starts.set(address / 2);
        objectWords += next - address;
      }
      address = next;
    }
  }

  private int reach(int object, Supplier<String> holder) {
    if (object == 0) {
      return object;
    }
    if (object < 0 || (object & 1) != 0 || !starts.get(object / 2)) {
      throw failure(holder.get() + " refers to " + hex(object) + ", where no object starts");
    }
    if (!reached.get(object / 2)) {
      reached.set(object / 2);
      pending.add(object);
    }
    return object;
  }

  private IllegalStateException failure(String problem) {
    return new IllegalStateException(occasion + ": " + problem);
  }

  private static String hex(int address) {
    return "0x" + Long.toHexString(Primitives.at(address, 0));
  }
}
