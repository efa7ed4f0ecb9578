package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.MarkBitmap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * One walk through the tenured regions after a marking, in steps. It makes gaps of dead objects,
 * and fills the candidates' remembered sets from the slots of the others. The barrier and the
 * evacuations see to what changes meanwhile.
 */
final class Scrubber {
  private final Memory memory;
  private final MarkBitmap marks;
  private final RememberedSets remembered;
  private final boolean remembers;
  private final Deque<Region> pending;

  /** The object or gap that comes next in the first pending region, or 0 for its start. */
  private int object;

  /** How far into that object the walk has come. */
  private int offset;

  Scrubber(
      Memory memory,
      MarkBitmap marks,
      RememberedSets remembered,
      List<Region> tenured,
      boolean remembers) {
    this.memory = memory;
    this.marks = marks;
    this.remembered = remembered;
    this.remembers = remembers;
    pending = new ArrayDeque<>(tenured);
  }

  /** Walks about {@code words}, and returns whether the walk is over. */
  boolean step(long words) {
    long left = words;
    while (left > 0 && !pending.isEmpty()) {
      Region region = pending.element();
      object = Math.max(object, region.start);
      if (object < region.top) {
        left -= memory.isGap(object) || !marks.isMarked(object) ? bury(region) : scan();
      } else {
        pending.remove();
      }
    }
    return pending.isEmpty();
  }

  /** Passes a gap or a dead object, and returns the work. */
  private int bury(Region region) {
    int next = memory.next(object);
    if (!memory.isGap(object)) {
      memory.makeGap(object, next);
      region.gapWords += next - object;
    }
    object = next;
    return Memory.MIN_OBJECT_WORDS;
  }

  /** Passes one window of a live object, and returns the work. */
  private int scan() {
    int window = object + offset;
    int size = memory.sizeOf(object);
    for (int mask = remembers ? memory.slotMask(object, window) : 0; mask != 0; mask &= mask - 1) {
      remembered.remember(window + Integer.numberOfTrailingZeros(mask));
    }
    offset += Memory.WINDOW_WORDS;
    if (!remembers || object + offset >= memory.slotsEnd(object)) {
      object += size;
      offset = 0;
    }
    return Math.min(size, Memory.WINDOW_WORDS);
  }
}
