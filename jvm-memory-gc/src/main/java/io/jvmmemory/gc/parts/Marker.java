package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;

/**
 * One marking of the heap (McCarthy, 1960), with an explicit stack.
 *
 * <p>An object gets its first bit when it is pushed, which does not touch it, and the rest when it
 * is scanned. Objects are popped in batches, so that their cache misses overlap.
 *
 * <p>{@link #markFromRoots} does it all at once. An incremental collector calls {@link #markRoots},
 * then {@link #step} in as many pauses as it likes, and {@link #finish} or {@link #abandon}; its
 * barrier shades objects with {@link #trace}. What is marked beforehand is kept and never scanned,
 * which is how to leave out a part of the heap, and how to allocate black.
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

  /** The part of the live words that lies in unfinished objects, beyond what has been scanned. */
  private int postponedWords;

  /** Starts a trace in {@code cycle}. The bits of the objects to be collected must be clear. */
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
    markRoots();
    finish(cycle);
  }

  /** Shades the objects that the roots refer to now. It may be called again in any later pause. */
  public void markRoots() {
    trace.roots(this);
  }

  /** Takes all slots, weak ones too, of the objects in a range of objects and gaps as roots. */
  public void markSlotsIn(int start, int end) {
    for (int object = start; object < end; object = memory.next(object)) {
      int slotsEnd = memory.isGap(object) ? object : memory.slotsEnd(object);
      for (int window = object; window < slotsEnd; window += Memory.WINDOW_WORDS) {
        scanSlots(window, memory.slotMask(object, window));
      }
    }
  }

  /**
   * Scans about {@code words} of grey objects, and returns whether none is left. It overshoots by
   * at most 32 objects, of which a wide one counts with 2 KB.
   */
  public boolean step(long words) {
    long start = scannedWords();
    for (long left = words; left > 0 && !isDrained(); left = words - (scannedWords() - start)) {
      scanNext((int) Math.min(BATCH, 1 + left / Memory.WINDOW_WORDS));
    }
    return isDrained();
  }

  /** Returns whether no object is grey. */
  public boolean isDrained() {
    return grey.isEmpty() && unfinished.isEmpty();
  }

  /** Returns the work done so far, in the unit of {@link #step}. */
  public int scannedWords() {
    return liveWords - postponedWords;
  }

  /**
   * Marks the rest, settles weak references, and counts all that it has scanned as survivors of
   * {@code cycle}, the collection in progress. It does not look at the roots again.
   */
  public void finish(Cycle cycle) {
    trace.finish(this);
    cycle.countSurvivors(liveObjects, liveWords);
    abandon();
  }

  /** Gives the work lists back. The marker is of no use afterwards. */
  public void abandon() {
    grey.release();
    unfinished.release();
  }

  /** Returns the colour of an object, for an {@link Inspection}. */
  public Inspection.Colour colourOf(int object) {
    if (!marks.isMarked(object)) {
      return Inspection.Colour.WHITE;
    }
    boolean scanned = marks.isMarked(object + Memory.MIN_OBJECT_WORDS - 1);
    for (int i = 0; scanned && i < unfinished.size(); i += 2) {
      scanned = unfinished.get(i) != object;
    }
    return scanned ? Inspection.Colour.BLACK : Inspection.Colour.GREY;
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
    while (!isDrained()) {
      scanNext(BATCH);
    }
  }

  @Override
  public int survivorOf(int object) {
    return marks.isMarked(object) ? object : 0;
  }

  private void scanNext(int maxObjects) {
    if (grey.size() > 1) {
      scanBatch(Math.min(grey.size(), maxObjects));
    } else if (grey.size() == 1) {
      // A list has one grey object at a time, and nothing to overlap.
      int object = grey.pop();
      scan(object, memory.shapeOf(object));
    } else {
      int window = unfinished.pop();
      int object = unfinished.pop();
      postponedWords -= memory.slotsEnd(object) - window;
      scanChunk(object, window, 0);
    }
  }

  private void scanBatch(int count) {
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
      postponedWords += end - start - CHUNK_WORDS;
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
