package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;

/**
 * One marking of the heap (McCarthy, 1960), with an explicit stack.
 *
 * <p>An object gets its first bit when it is pushed, which does not touch it, and the rest when it
 * is scanned. Objects are popped in batches, so that their cache misses overlap.
 */
public final class Marker implements Tracer {
  private static final int BATCH = 32;

  /**
   * How much of a wide object is scanned at a time, so that its children do not flood the stack.
   */
  private static final int CHUNK_WORDS = 16 * Memory.WINDOW_WORDS;

  private final Memory memory;
  private final MarkBitmap marks;
  private final Cycle cycle;
  private final Trace trace;
  private final AddressStack grey;

  /** Pairs of a wide object and the window at which its scan goes on. */
  private final AddressStack unfinished;

  private final int[] batch = new int[BATCH];
  private final long[] batchShapes = new long[BATCH];
  private int liveObjects;
  private int liveWords;

  /** Starts a trace in {@code cycle}. The bits of all objects must be clear. */
  public Marker(CollectorContext context, Cycle cycle, MarkBitmap marks) {
    this.memory = context.memory();
    this.marks = marks;
    this.cycle = cycle;
    trace = cycle.newTrace();
    grey = new AddressStack(context);
    unfinished = new AddressStack(context);
  }

  /** Marks everything that is alive, settles weak references, and counts the survivors. */
  public void markFromRoots() {
    trace.roots(this);
    trace.finish(this);
    cycle.countSurvivors(liveObjects, liveWords);
    grey.release();
    unfinished.release();
  }

  @Override
  public int trace(int object) {
    if (marks.tryMark(object)) {
      grey.push(object);
    }
    return object;
  }

  @Override
  public void drain() {
    while (true) {
      if (grey.size() > 1) {
        scanBatch();
      } else if (grey.size() == 1) {
        // A list has one grey object at a time, and nothing to overlap.
        int object = grey.pop();
        scan(object, memory.shapeOf(object));
      } else if (!unfinished.isEmpty()) {
        int window = unfinished.pop();
        scanChunk(unfinished.pop(), window, 0);
      } else {
        return;
      }
    }
  }

  @Override
  public int survivorOf(int object) {
    return marks.isMarked(object) ? object : 0;
  }

  private void scanBatch() {
    int count = Math.min(grey.size(), BATCH);
    for (int i = count - 1; i >= 0; i--) {
      int object = grey.pop();
      batch[i] = object;
      batchShapes[i] = memory.shapeOf(object);
    }
    for (int i = 0; i < count; i++) {
      scan(batch[i], batchShapes[i]);
    }
  }

  private void scan(int object, long shape) {
    int size = memory.sizeOf(object, shape);
    marks.markRange(object, object + size);
    liveObjects++;
    liveWords += size;
    if (Memory.isPlain(shape)) {
      scanSlots(object, Memory.plainSlots(shape));
    } else {
      scanChunk(object, object, Memory.isSpecial(shape) ? trace.discover(object) : 0);
    }
  }

  private void scanChunk(int object, int start, int weakSlots) {
    int end = memory.slotsEnd(object);
    if (end - start > CHUNK_WORDS) {
      end = start + CHUNK_WORDS;
      unfinished.push(object);
      unfinished.push(end);
    }
    int skipped = weakSlots;
    for (int window = start; window < end; window += Memory.WINDOW_WORDS) {
      scanSlots(window, memory.slotMask(object, window) & ~skipped);
      skipped = 0;
    }
  }

  private void scanSlots(int window, int slots) {
    for (int mask = slots; mask != 0; mask &= mask - 1) {
      int child = memory.load(window + Integer.numberOfTrailingZeros(mask));
      if (child != 0) {
        trace(child);
      }
    }
  }
}
