package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Inspection;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
 *
 * <p>Each of several {@link Workers} has a marker of its own. They push without looking at the
 * bitmap and claim an object when they pop it, which takes one atomic operation instead of two.
 */
public final class Marker implements Tracer {
  private static final int BATCH = 256;

  /** The most objects in a batch of a {@link #step}. */
  private static final int STEP_BATCH = 32;

  private final CollectorContext context;
  private final Memory memory;
  private final MarkBitmap marks;
  private final Cycle cycle;
  private final Trace trace;
  private final AddressStack grey;

  private final Slices unfinished;
  private final Discoveries discoveries;

  /** Live objects that were sampled at even intervals of work. */
  private final AddressStack landmarks;

  private final int[] batch = new int[BATCH];
  private final long[] batchShapes = new long[BATCH];
  private final int[] touched = new int[BATCH];
  private int liveObjects;
  private int liveWords;

  /** The part of the live words that lies in unfinished objects, beyond what has been scanned. */
  private int postponedWords;

  private Workers workers = Workers.alone();
  private @Nullable Landmarks cuts;

  /** Whether the work is shared, so that an object may have been pushed more than once. */
  private boolean shared;

  /** Whether another worker may be running. */
  private boolean contended;

  /** Starts a trace in {@code cycle}. The bits of the objects to be collected must be clear. */
  public Marker(CollectorContext context, Cycle cycle, MarkBitmap marks) {
    this(context, cycle, marks, cycle.newTrace());
  }

  private Marker(CollectorContext context, Cycle cycle, MarkBitmap marks, Trace trace) {
    this.context = context;
    this.memory = context.memory();
    this.marks = marks;
    this.cycle = cycle;
    this.trace = trace;
    grey = new AddressStack(context);
    unfinished = new Slices(context);
    discoveries = new Discoveries(context, trace, this::scanFirstChunk);
    landmarks = new AddressStack(context);
  }

  /** Marks everything that is alive, settles weak references, and counts the survivors. */
  public void markFromRoots() {
    markRoots();
    finish(cycle);
  }

  /** Does the same with the help of {@code workers}, who can then help a {@link Compactor} too. */
  public void markFromRoots(Workers workers) {
    this.workers = workers;
    markFromRoots();
    cuts = new Landmarks(workers, landmarks.toArray());
    landmarks.release();
  }

  /** Returns where the workers that marked can cut the live objects into pieces. */
  Landmarks cuts() {
    return cuts == null ? Landmarks.none() : cuts;
  }

  /** Shades the objects that the roots refer to now. It may be called again in any later pause. */
  public void markRoots() {
    trace.roots(this);
  }

  /** Takes all slots, weak ones too, of the objects in a range of objects and gaps as roots. */
  public void markSlotsIn(int start, int end) {
    for (int object = start; object < end; object = memory.next(object)) {
      scanWindows(Windows.of(memory, object));
    }
  }

  /**
   * Scans about {@code words} of grey objects, and returns whether none is left. It overshoots by
   * at most 32 objects, of which a wide one counts with 2 KB.
   */
  public boolean step(long words) {
    return step(words, STEP_BATCH);
  }

  private boolean step(long words, int maxObjects) {
    long start = scannedWords();
    for (long left = words; left > 0 && !isDrained(); left = words - (scannedWords() - start)) {
      scanNext((int) Math.min(maxObjects, 1 + left / Memory.WINDOW_WORDS));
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
    discoveries.release();
  }

  /** Returns the colour of an object, for an {@link Inspection}. */
  public Inspection.Colour colourOf(int object) {
    if (!marks.isMarked(object)) {
      return Inspection.Colour.WHITE;
    }
    boolean scanned = marks.isMarked(object + Memory.MIN_OBJECT_WORDS - 1);
    return scanned && !unfinished.holds(object) ? Inspection.Colour.BLACK : Inspection.Colour.GREY;
  }

  @Override
  public int trace(int object) {
    if (contended || marks.tryMark(object)) {
      grey.push(object);
    }
    return object;
  }

  @Override
  public void drain() {
    if (workers.count() > 1) {
      WorkSharing.drain(workers, new Part());
      return;
    }
    while (!isDrained()) {
      scanNext(BATCH);
    }
  }

  @Override
  public int survivorOf(int object) {
    return marks.isMarked(object) ? object : 0;
  }

  private void scanNext(int maxObjects) {
    if (shared && !grey.isEmpty()) {
      scanSharedBatch(Math.min(grey.size(), maxObjects));
    } else if (grey.size() > 1) {
      scanBatch(Math.min(grey.size(), maxObjects));
    } else if (grey.size() == 1) {
      scanChain(maxObjects);
    } else {
      int object = unfinished.nextObject();
      long chunk = unfinished.takeChunk();
      postponedWords -= Extent.end(chunk) - Extent.start(chunk);
      scanWindows(new Windows(memory, object, Extent.start(chunk), Extent.end(chunk), 0));
    }
  }

  /** A list has one grey object at a time, and nothing to overlap. */
  private void scanChain(int maxObjects) {
    LastShape shapes = new LastShape(memory);
    for (int left = maxObjects; left > 0 && grey.size() == 1; left--) {
      int object = grey.pop();
      scan(object, shapes.of(object));
    }
  }

  private void scanBatch(int count) {
    grey.popInto(batch, count);
    int last = memory.end() - 1;
    for (int i = count - 1; i >= 0; i--) {
      batchShapes[i] = memory.shapeOf(batch[i]);
      touched[i] = memory.load(Math.min(batch[i] + Scavenger.TOUCHED_WORD, last));
    }
    int firstChild = grey.size();
    int irregular = scanPlain(count);
    grey.keepUnmarked(firstChild, marks);
    for (int i = 0; i < irregular; i++) {
      scan(batch[i], memory.shapeOf(batch[i]));
    }
  }

  /**
   * Scans the plain objects of the batch, leaves the others in it, and returns how many those are.
   * It pushes every child, so that the loop holds no call and nothing in it waits for the bitmap.
   */
  private int scanPlain(int count) {
    grey.reserve(count * Memory.WINDOW_WORDS);
    int irregular = 0;
    int words = 0;
    for (int i = 0; i < count; i++) {
      int object = batch[i];
      long shape = batchShapes[i];
      if (!Memory.isPlain(shape)) {
        batch[irregular++] = object;
        continue;
      }
      int size = memory.sizeOf(object, shape);
      marks.markRange(object, object + size);
      words += size;
      pushChildren(object, Memory.plainSlots(shape));
    }
    liveObjects += count - irregular;
    liveWords += words;
    return irregular;
  }

  /** An atomic operation waits for all before it, so each stage is done for the whole batch. */
  private void scanSharedBatch(int popped) {
    int claimed = claimBatch(popUnclaimed(popped));
    for (int i = 0; i < claimed; i++) {
      scanMarked(batch[i], batchShapes[i], memory.sizeOf(batch[i], batchShapes[i]));
    }
  }

  /** Returns how many it put in the batch. With no branch, the bitmap's cache misses overlap. */
  private int popUnclaimed(int count) {
    int kept = 0;
    for (int i = grey.size() - count; i < grey.size(); i++) {
      int object = grey.get(i);
      batch[kept] = object;
      kept += 1 - marks.bitAt(object + Memory.MIN_OBJECT_WORDS - 1);
    }
    grey.drop(count);
    for (int i = 0; i < kept; i++) {
      batchShapes[i] = memory.shapeOf(batch[i]);
    }
    return kept;
  }

  /** Leaves in the batch only what this worker was the first to claim, and returns how many. */
  private int claimBatch(int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int object = batch[i];
      long shape = batchShapes[i];
      if (claim(object, object + memory.sizeOf(object, shape))) {
        batch[kept] = object;
        batchShapes[kept++] = shape;
      }
    }
    return kept;
  }

  private void scan(int object, long shape) {
    int size = memory.sizeOf(object, shape);
    marks.markRange(object, object + size);
    scanMarked(object, shape, size);
  }

  private void scanMarked(int object, long shape, int size) {
    liveObjects++;
    liveWords += size;
    if (Memory.isPlain(shape)) {
      scanSlots(object, Memory.plainSlots(shape));
    } else if (contended && Memory.isSpecial(shape)) {
      discoveries.add(object);
    } else {
      scanFirstChunk(object, Memory.isSpecial(shape) ? trace.discover(object) : 0);
    }
  }

  private boolean claim(int object, int end) {
    if (contended) {
      return marks.claim(object, end);
    }
    if (marks.isMarked(end - 1)) {
      return false;
    }
    marks.markRange(object, end);
    return true;
  }

  private void scanFirstChunk(int object, int weakSlots) {
    int end = memory.slotsEnd(object);
    if (end - object > Slices.CHUNK_WORDS) {
      postponedWords += end - object - Slices.CHUNK_WORDS;
      unfinished.push(object, object + Slices.CHUNK_WORDS, end);
      end = object + Slices.CHUNK_WORDS;
    }
    scanWindows(new Windows(memory, object, object, end, weakSlots));
  }

  private void scanWindows(Windows windows) {
    while (windows.next()) {
      int firstChild = grey.size();
      grey.reserve(Memory.WINDOW_WORDS);
      if (windows.isFull()) {
        for (int slot = windows.start(); slot < windows.end(); slot++) {
          pushChild(slot);
        }
      } else {
        pushChildren(windows.start(), windows.slots());
      }
      if (!contended) {
        grey.keepUnmarked(firstChild, marks);
      }
    }
  }

  private void pushChildren(int window, int slots) {
    for (int mask = slots; mask != 0; mask &= mask - 1) {
      pushChild(window + Integer.numberOfTrailingZeros(mask));
    }
  }

  /** Pushes what a slot refers to, marked or not, into room that has been reserved. */
  private void pushChild(int slot) {
    int child = memory.load(slot);
    if (child != 0) {
      grey.pushReserved(child);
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

  /** This marker as one of several workers. */
  private final class Part implements WorkSharing.Worker<Part> {
    private final Marker marker = Marker.this;

    @Override
    public boolean work(int words, boolean othersRun) {
      contended = othersRun;
      long goal = (long) scannedWords() + words;
      do {
        step(goal - scannedWords(), BATCH);
      } while (discoveries.flush());
      if (isDrained()) {
        return true;
      }
      landmarks.push(grey.isEmpty() ? batch[0] : grey.get(grey.size() - 1));
      return false;
    }

    @Override
    public boolean hasSurplus() {
      return grey.size() > 1 || unfinished.hasSurplus();
    }

    @Override
    public void shareWith(Part idle) {
      grey.shareWith(idle.marker.grey, 1);
      unfinished.shareWith(idle.marker.unfinished);
    }

    @Override
    public void beginSharing() {
      shared = true;
    }

    @Override
    public Part newHelper() {
      Part helper = new Marker(context, cycle, marks, trace).new Part();
      helper.beginSharing();
      return helper;
    }

    @Override
    public void endSharing(List<Part> helpers) {
      shared = false;
      contended = false;
      for (Part part : helpers) {
        Marker helper = part.marker;
        liveObjects += helper.liveObjects;
        liveWords += helper.liveWords;
        postponedWords += helper.postponedWords;
        while (!helper.landmarks.isEmpty()) {
          landmarks.push(helper.landmarks.pop());
        }
        helper.landmarks.release();
        helper.abandon();
      }
    }
  }
}
