package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker of an {@link Evacuator}. It scans copies and cards, has its {@link Copier} move what
 * they refer to, and updates and remembers their slots.
 */
final class Scavenger implements WorkSharing.Worker<Scavenger> {
  /** How many slots are gathered before they are traced, so that their cache misses overlap. */
  private static final int BATCH = 64;

  /** This word is fetched along with the header, since many objects reach a second cache line. */
  static final int TOUCHED_WORD = 8;

  /** Objects that are no further apart than two cache lines, on average, need no fetching. */
  private static final int NEAR_WORDS = 32;

  final Copier copier;

  private final CollectorContext context;
  private final Memory memory;
  private final LastShape shapes;
  private final Trace trace;
  private final @Nullable BlockSet blocks;
  private final @Nullable CardTable cards;
  private final @Nullable AddressStack crossings;
  private final int fromStart;

  /** A slot that holds less than this needs neither updating nor remembering. */
  private final int lowestOfInterest;

  private final ScanLists lists;
  private final Discoveries discoveries;
  private final AddressStack unscanned;

  private final CopyBuffer survivors;
  private final CopyBuffer promoted;
  private final int[] batch = new int[BATCH + Memory.WINDOW_WORDS];
  private final int[] touched = new int[batch.length];
  private int batchSize;
  private Workers workers = Workers.alone();

  Scavenger(
      CollectorContext context,
      Trace trace,
      Copier.Plan plan,
      @Nullable CardTable cards,
      @Nullable AddressStack crossings) {
    this.context = context;
    this.trace = trace;
    this.cards = cards;
    this.crossings = crossings;
    memory = context.memory();
    shapes = new LastShape(memory);
    blocks = plan.blocks();
    lists = new ScanLists(context);
    unscanned = lists.ranges;
    discoveries = new Discoveries(context, trace, this::scanFirstChunk);
    copier = new Copier(memory, plan, unscanned);
    survivors = copier.survivors;
    promoted = copier.promoted;
    fromStart = copier.fromStart;
    lowestOfInterest = cards == null ? fromStart : Math.min(fromStart, cards.oldestEnd());
  }

  /** Has {@link #drain} share its work among {@code workers}. */
  void join(Workers workers) {
    if (blocks != null && workers.count() > 1) {
      throw new IllegalStateException("Several workers can evacuate spaces, but not blocks");
    }
    this.workers = workers;
  }

  /** Takes the remembered slots of older generations as roots. */
  void scanCards() {
    if (cards != null) {
      cards.drain(this::scanCard);
    }
  }

  void scanSlots(int window, int slots) {
    traceIfFull(gather(window, slots, batchSize));
  }

  /** Scans until all that is reachable from the copies has been copied. */
  void drain() {
    if (workers.count() > 1) {
      WorkSharing.drain(workers, this);
    } else {
      step(Integer.MAX_VALUE);
    }
  }

  /** Gives the work lists back. */
  void release() {
    lists.release();
    discoveries.release();
  }

  @Override
  public boolean work(int words, boolean othersRun) {
    copier.contend(othersRun ? workers : null);
    boolean drained = step(words);
    boolean discovered = discoveries.flush();
    survivors.postpone();
    promoted.postpone();
    return drained && !discovered;
  }

  @Override
  public boolean hasSurplus() {
    return lists.hasSurplus();
  }

  @Override
  public void shareWith(Scavenger idle) {
    lists.shareWith(idle.lists);
  }

  @Override
  public void beginSharing() {
    survivors.beginSharing(workers.grainWords());
    promoted.beginSharing(workers.grainWords());
  }

  @Override
  public Scavenger newHelper() {
    Scavenger helper = new Scavenger(context, trace, copier.planForHelper(), cards, null);
    helper.join(workers);
    helper.beginSharing();
    return helper;
  }

  @Override
  public void endSharing(List<Scavenger> helpers) {
    copier.contend(null);
    survivors.endSharing();
    promoted.endSharing();
    for (Scavenger helper : helpers) {
      copier.absorb(helper.copier);
      helper.release();
    }
  }

  /** Scans about {@code words}, and returns whether it ran out of work. */
  private boolean step(int words) {
    for (int left = words; left > 0; ) {
      long range = takeRange();
      if (range != Extent.NONE && batchSize == 0 && traceIfLone(range)) {
        left -= Extent.end(range) - Extent.start(range);
        continue;
      }
      int scanned =
          range == Extent.NONE
              ? scanPostponedSlots()
              : scanObjects(Extent.start(range), Extent.end(range), left);
      if (scanned == 0 && batchSize == 0) {
        return true;
      }
      traceBatch();
      left -= scanned;
    }
    return false;
  }

  /** Returns the {@link Extent} of the next objects to scan. */
  private long takeRange() {
    if (survivors.hasUnscanned()) {
      return survivors.takeUnscanned();
    }
    if (promoted.hasUnscanned()) {
      return promoted.takeUnscanned();
    }
    if (unscanned.isEmpty()) {
      return Extent.NONE;
    }
    int end = unscanned.pop();
    return Extent.of(unscanned.pop(), end);
  }

  /**
   * Traces the slots of a range at once if it is one plain object, and returns whether it is. A
   * list yields one copy at a time, which does not repay a batch.
   */
  private boolean traceIfLone(long range) {
    int object = Extent.start(range);
    long shape = shapes.of(object);
    if (!Memory.isPlain(shape) || object + memory.sizeOf(object, shape) != Extent.end(range)) {
      return false;
    }
    for (int mask = Memory.plainSlots(shape); mask != 0; mask &= mask - 1) {
      int slot = object + Integer.numberOfTrailingZeros(mask);
      int child = memory.load(slot);
      if (child >= lowestOfInterest) {
        int copy = copier.traceIfEasy(child);
        memory.store(slot, copy == 0 ? copier.trace(child) : copy);
        remember(slot);
        noteCrossing(slot);
      }
    }
    return true;
  }

  /** Scans a chunk of a wide object or some cards, and returns how many words that covers. */
  private int scanPostponedSlots() {
    if (!lists.slices.isEmpty()) {
      int object = lists.slices.nextObject();
      long chunk = lists.slices.takeChunk();
      scanWindows(new Windows(memory, object, Extent.start(chunk), Extent.end(chunk), 0));
      return Extent.end(chunk) - Extent.start(chunk);
    }
    int words = 0;
    for (; words < Slices.CHUNK_WORDS && !lists.cards.isEmpty(); words += Memory.WINDOW_WORDS) {
      int mask = lists.cards.pop();
      scanSlots(lists.cards.pop(), mask);
    }
    return words;
  }

  private void scanCard(int window, int slots) {
    if (window >= fromStart) {
      return;
    }
    if (workers.count() > 1) {
      lists.cards.push(window);
      lists.cards.push(slots);
    } else {
      scanSlots(window, slots);
    }
  }

  /** Scans about {@code words} of a range, postpones the rest, and returns how many it scanned. */
  private int scanObjects(int start, int end, int words) {
    int stop = start + Math.min(words, end - start);
    int object = start;
    while (object < stop) {
      object = gatherPlain(object, stop);
      if (batchSize >= BATCH) {
        traceBatch();
      } else if (object < stop) {
        scanIrregular(object, memory.shapeOf(object));
        object += memory.sizeOf(object);
      }
    }
    if (object < end) {
      unscanned.push(object);
      unscanned.push(end);
    }
    return object - start;
  }

  /**
   * Fills the batch from the plain objects that a range starts with, in a loop that holds no call,
   * and returns where it stopped.
   */
  private int gatherPlain(int start, int end) {
    int size = batchSize;
    int object = start;
    while (object < end && size < BATCH) {
      long shape = shapes.of(object);
      if (!Memory.isPlain(shape)) {
        break;
      }
      size = gather(object, Memory.plainSlots(shape), size);
      object += memory.sizeOf(object, shape);
    }
    batchSize = size;
    return object;
  }

  /** Adds slots to a batch that holds {@code gathered}, and returns how many it holds then. */
  private int gather(int window, int slots, int gathered) {
    int size = gathered;
    for (int mask = slots; mask != 0; mask &= mask - 1) {
      size = gather(window + Integer.numberOfTrailingZeros(mask), size);
    }
    return size;
  }

  private int gather(int slot, int gathered) {
    if (memory.load(slot) < lowestOfInterest) {
      return gathered;
    }
    batch[gathered] = slot;
    return gathered + 1;
  }

  private void traceIfFull(int gathered) {
    batchSize = gathered;
    if (gathered >= BATCH) {
      traceBatch();
    }
  }

  private void scanIrregular(int object, long shape) {
    boolean special = Memory.isSpecial(shape) && copier.discovers(object);
    if (special && copier.isContended()) {
      discoveries.add(object);
    } else {
      scanFirstChunk(object, special ? trace.discover(object) : 0);
    }
  }

  private void scanFirstChunk(int object, int weakSlots) {
    int end = memory.slotsEnd(object);
    if (end - object > Slices.CHUNK_WORDS && workers.count() > 1) {
      lists.slices.push(object, object + Slices.CHUNK_WORDS, end);
      end = object + Slices.CHUNK_WORDS;
    }
    scanWindows(new Windows(memory, object, object, end, weakSlots));
  }

  private void scanWindows(Windows windows) {
    while (windows.next()) {
      if (windows.isFull()) {
        int size = batchSize;
        for (int slot = windows.start(); slot < windows.end(); slot++) {
          size = gather(slot, size);
        }
        traceIfFull(size);
      } else {
        scanSlots(windows.start(), windows.slots());
      }
    }
  }

  private void traceBatch() {
    int size = batchSize;
    batchSize = 0;
    if (size > 1 && isScattered(size)) {
      touch(size);
    }
    copier.traceAll(batch, size);
    rememberBatch(size);
  }

  /** One loop for each kind of record, so that it is not compiled with another collector's. */
  private void rememberBatch(int size) {
    for (int i = 0; cards != null && i < size; i++) {
      remember(batch[i]);
    }
    for (int i = 0; crossings != null && i < size; i++) {
      noteCrossing(batch[i]);
    }
  }

  /** Guesses whether the objects of the batch are too far apart for the processor to foresee. */
  private boolean isScattered(int size) {
    return Math.abs(memory.load(batch[size - 1]) - memory.load(batch[0])) > size * NEAR_WORDS;
  }

  /** Java has no prefetch instruction, but loads that nothing waits for do the same. */
  private void touch(int size) {
    int last = memory.end() - 1;
    for (int i = 0; i < size; i++) {
      int object = memory.load(batch[i]);
      touched[i] = memory.load(object) + memory.load(Math.min(object + TOUCHED_WORD, last));
    }
  }

  private void remember(int slot) {
    if (slot < fromStart && cards != null) {
      if (copier.isContended()) {
        cards.rememberAtomically(slot, memory.load(slot));
      } else {
        cards.remember(slot, memory.load(slot));
      }
    }
  }

  private void noteCrossing(int slot) {
    if (crossings != null
        && blocks != null
        && blocks.blockOf(slot) != blocks.blockOf(memory.load(slot))) {
      crossings.push(slot);
    }
  }
}
