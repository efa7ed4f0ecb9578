package io.jvmmemory.gc.counting;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.gc.parts.AddressStack;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.gc.parts.MarkBitmap;

/**
 * One search for dead objects. To <em>delete</em> an object is to stop counting its slots, and to
 * <em>revive</em> it is to count them again. Nothing else changes, so the runtime can still take
 * back what has a finalizer or is an ephemeron's value.
 *
 * <p>An ordinary search deletes what has no references. A <em>trial</em> deletes everything below
 * the candidates, and revives what the rest of the heap still refers to. It also deletes every
 * special object, so that each live one is {@linkplain Trace#discover discovered} as it is revived.
 */
final class Deletion implements Tracer {
  private final Memory memory;
  private final Counts counts;
  private final MarkBitmap survivors;
  private final Trace trace;
  private final boolean trial;
  private final AddressStack work;
  private final AddressStack formerSurvivors;

  /** The slots that the runtime may clear, which are counted again once it has. */
  private final AddressStack weakSlots;

  /** Takes the bitmap of the objects that have survived a collection. */
  Deletion(
      CollectorContext context, Cycle cycle, Counts counts, MarkBitmap survivors, boolean trial) {
    this.memory = context.memory();
    this.counts = counts;
    this.survivors = survivors;
    this.trial = trial;
    trace = cycle.newTrace();
    work = new AddressStack(context);
    formerSurvivors = new AddressStack(context);
    weakSlots = new AddressStack(context);
  }

  /** Deletes the suspects and new objects that nothing refers to, and what only they did. */
  void deleteUnreferenced(FreeListSpace space) {
    AddressStack suspects = counts.takeSuspects();
    trace.roots(this);
    while (!suspects.isEmpty()) {
      deleteIfUnreferenced(suspects.pop());
    }
    suspects.release();
    space.forEachClaim(
        (start, end) -> {
          for (int object = start; object < end; object = memory.next(object)) {
            if (!memory.isGap(object)) {
              deleteIfUnreferenced(object);
            }
          }
        });
  }

  /** Deletes on trial, and revives what is referred to from outside. */
  void deleteOnTrial(FreeListSpace space) {
    counts.takeSuspects().release();
    trace.roots(this);
    memory.forEachObject(space.start(), space.top(), this::tryIfInDoubt);
    memory.forEachObject(space.start(), space.top(), this::reviveIfReferenced);
  }

  /** Lets the runtime settle what is weak. What is deleted afterwards is dead. */
  void finish() {
    trace.finish(this);
    while (!weakSlots.isEmpty()) {
      int referent = memory.load(weakSlots.pop());
      if (referent != 0) {
        counts.increment(referent);
      }
    }
    weakSlots.release();
    work.release();
  }

  /**
   * Returns the survivors of earlier collections that an ordinary search has deleted, some perhaps
   * revived since. The caller releases the list.
   */
  AddressStack formerSurvivors() {
    return formerSurvivors;
  }

  @Override
  public int trace(int object) {
    // The root may be gone by the next pause, and no barrier will tell.
    counts.suspect(object);
    revive(object);
    return object;
  }

  @Override
  public void drain() {
    while (!work.isEmpty()) {
      int object = work.pop();
      int weak = trial && Memory.isSpecial(memory.shapeOf(object)) ? trace.discover(object) : 0;
      memory.forEachSlot(
          object,
          slot -> {
            int child = memory.load(slot);
            if (slot - object < Memory.WINDOW_WORDS && (weak & (1 << (slot - object))) != 0) {
              weakSlots.push(slot);
            } else if (child != 0) {
              counts.increment(child);
              revive(child);
            }
          });
    }
  }

  @Override
  public int survivorOf(int object) {
    return counts.has(object, Counts.DELETED) ? 0 : object;
  }

  private void deleteIfUnreferenced(int object) {
    if (counts.isUnreferenced(object)) {
      deleteFrom(object);
    }
  }

  private void tryIfInDoubt(int object) {
    boolean candidate = counts.has(object, Counts.CANDIDATE) || !survivors.isMarked(object);
    counts.clear(object, Counts.CANDIDATE);
    if (Memory.isSpecial(memory.shapeOf(object))
        ? !counts.has(object, Counts.DELETED)
        : candidate && canTry(object)) {
      deleteFrom(object);
    }
  }

  /** What a root refers to is alive, so a trial need not go below it. */
  private boolean canTry(int object) {
    return !counts.has(object, Counts.DELETED | Counts.SUSPECT);
  }

  private void reviveIfReferenced(int object) {
    if (counts.isReferenced(object)) {
      revive(object);
      drain();
    }
  }

  private void revive(int object) {
    if (counts.has(object, Counts.DELETED)) {
      counts.clear(object, Counts.DELETED);
      work.push(object);
    }
  }

  private void deleteFrom(int first) {
    delete(first);
    while (!work.isEmpty()) {
      int object = work.pop();
      long shape = memory.shapeOf(object);
      if (Memory.isPlain(shape)) {
        uncount(object, Memory.plainSlots(shape));
      } else {
        int end = memory.slotsEnd(object);
        for (int window = object; window < end; window += Memory.WINDOW_WORDS) {
          uncount(window, memory.slotMask(object, window));
        }
      }
    }
  }

  private void delete(int object) {
    counts.set(object, Counts.DELETED);
    work.push(object);
    if (!trial && survivors.isMarked(object)) {
      formerSurvivors.push(object);
    }
  }

  private void uncount(int window, int slots) {
    for (int mask = slots; mask != 0; mask &= mask - 1) {
      int child = memory.load(window + Integer.numberOfTrailingZeros(mask));
      if (child != 0) {
        counts.decrement(child);
        if (trial ? canTry(child) : counts.isUnreferenced(child)) {
          delete(child);
        } else if (!trial) {
          counts.set(child, Counts.CANDIDATE);
        }
      }
    }
  }
}
