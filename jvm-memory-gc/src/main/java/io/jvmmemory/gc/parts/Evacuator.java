package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One evacuation: copies what is reachable out of some spaces or blocks, breadth first (Cheney, "A
 * Nonrecursive List Compacting Algorithm", 1970).
 *
 * <p>It scans, and leaves each object to a copier, which uses the collector's header word for ages
 * and forwarding addresses.
 *
 * <p>Only copies in the survivor space are {@linkplain Trace#discover discovered}. So, as in
 * HotSpot, a reference object keeps its referent through the collection that promotes it.
 *
 * <p>Given a {@link MarkBitmap}, it is opportunistic (Blackburn and McKinley, "Immix", 2008): it
 * marks in place whatever it does not copy, anywhere in the heap, and discovers all that it marks.
 *
 * <p>Each of several {@link Workers} has an evacuator of its own, with small copy buffers.
 */
public final class Evacuator implements Tracer {
  /** How many slots are gathered before they are traced, so that their cache misses overlap. */
  private static final int BATCH = 64;

  private final CollectorContext context;
  private final Memory memory;
  private final Cycle cycle;
  private final Trace trace;
  private final @Nullable BlockSet blocks;
  private final @Nullable CardTable cards;
  private final @Nullable AddressStack crossings;
  private final int fromStart;

  /** A slot that holds less than this needs neither updating nor remembering. */
  private final int lowestOfInterest;

  private final Copier copier;
  private final ScanLists lists;
  private final Discoveries discoveries;
  private final AddressStack unscanned;

  private final CopyBuffer survivors;
  private final CopyBuffer promoted;
  private final int[] batch = new int[BATCH + Memory.WINDOW_WORDS];
  private final int[] batchHeaders = new int[batch.length];
  private int batchSize;
  private Workers workers = Workers.alone();

  /** Starts a trace in {@code cycle} that copies from one semispace to the other, empty one. */
  public Evacuator(CollectorContext context, Cycle cycle, BumpSpace from, BumpSpace to) {
    this(context, cycle, List.of(from), to, null);
  }

  /**
   * Starts a trace in {@code cycle}.
   *
   * @param from the spaces to empty. No other objects may lie between them.
   * @param to an empty survivor space, or null to promote everything
   * @param promotion how to deal with older generations, or null if there are none
   */
  public Evacuator(
      CollectorContext context,
      Cycle cycle,
      List<BumpSpace> from,
      @Nullable BumpSpace to,
      @Nullable Promotion promotion) {
    this(
        context,
        cycle,
        cycle.newTrace(),
        new Copier.Plan(
            List.copyOf(from),
            null,
            to,
            promotion == null ? null : promotion.destination(),
            promotion == null ? Integer.MAX_VALUE : promotion.tenuringThreshold(),
            null),
        promotion == null ? null : promotion.cards(),
        null);
  }

  /**
   * Starts a trace in {@code cycle} that empties blocks, which the caller frees afterwards.
   *
   * @param survivors room outside {@code from} for objects below the tenuring threshold
   * @param promoted room outside {@code from} for the others, and those that do not fit
   * @param crossings receives each slot that was scanned or {@linkplain #scanSlots given}, and now
   *     refers to another block than its own. A slot may come more than once.
   */
  public Evacuator(
      CollectorContext context,
      Cycle cycle,
      BlockSet from,
      Allocator survivors,
      Allocator promoted,
      int tenuringThreshold,
      AddressStack crossings) {
    this(
        context,
        cycle,
        cycle.newTrace(),
        new Copier.Plan(List.of(), from, survivors, promoted, tenuringThreshold, null),
        null,
        crossings);
  }

  /**
   * Starts an opportunistic trace in {@code cycle}, which copies out of {@code from} for as long as
   * {@code to} has room. Afterwards {@code marks} holds every survivor at its new address. What is
   * marked beforehand is neither moved nor scanned.
   */
  public Evacuator(
      CollectorContext context, Cycle cycle, BlockSet from, Allocator to, MarkBitmap marks) {
    this(
        context,
        cycle,
        cycle.newTrace(),
        new Copier.Plan(List.of(), from, to, null, Integer.MAX_VALUE, marks),
        null,
        null);
  }

  private Evacuator(
      CollectorContext context,
      Cycle cycle,
      Trace trace,
      Copier.Plan plan,
      @Nullable CardTable cards,
      @Nullable AddressStack crossings) {
    this.context = context;
    this.cycle = cycle;
    this.trace = trace;
    this.cards = cards;
    this.crossings = crossings;
    memory = context.memory();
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

  /**
   * Copies everything that is alive, settles weak references, and counts what it did.
   *
   * @return whether the spaces are now empty. If not, they hold only the objects that found no
   *     room, references between which are no longer remembered, and a full collection must follow.
   */
  public boolean evacuate() {
    traceRoots();
    if (cards != null) {
      cards.drain(this::scanCard);
    }
    return finish();
  }

  /**
   * Does the same with the help of {@code workers}. With more than one, the order of the copies
   * depends on timing, and the ends of their buffers are left as gaps.
   *
   * @throws IllegalStateException if it empties blocks, which only one worker can do
   */
  public boolean evacuate(Workers workers) {
    if (blocks != null && workers.count() > 1) {
      throw new IllegalStateException("Several workers can evacuate spaces, but not blocks");
    }
    this.workers = workers;
    return evacuate();
  }

  /**
   * Has the objects of these blocks go where the promoted ones go, whatever their age, and not
   * count as promoted. Call this before anything is traced.
   */
  public void keepOld(BlockSet old) {
    copier.keepOld(old);
  }

  /**
   * Does the first part of {@link #evacuate}, for a caller that has more roots to {@link
   * #scanSlots}.
   */
  public void traceRoots() {
    trace.roots(this);
  }

  /**
   * Takes as roots the slots {@code window + i} for each bit {@code i} of {@code slots}, between
   * {@link #traceRoots} and {@link #finish}. Their objects must not be among those collected.
   */
  public void scanSlots(int window, int slots) {
    int size = batchSize;
    for (int mask = slots; mask != 0; mask &= mask - 1) {
      int slot = window + Integer.numberOfTrailingZeros(mask);
      if (memory.load(slot) >= lowestOfInterest) {
        batch[size++] = slot;
      }
    }
    batchSize = size;
    if (size >= BATCH) {
      traceBatch();
    }
  }

  /**
   * Does the rest of {@link #evacuate}.
   *
   * @return whether nothing was {@linkplain #hasStranded stranded}, as when it is opportunistic
   */
  public boolean finish() {
    trace.finish(this);
    boolean emptied = copier.finish(cycle);
    lists.release();
    discoveries.release();
    return emptied;
  }

  /** Returns the ages of the objects copied to the survivor space. */
  public AgeTable ages() {
    return copier.ages;
  }

  /** Returns the size of the objects promoted. */
  public int promotedWords() {
    return copier.promotedWords();
  }

  /**
   * Returns whether a block holds objects that are pinned or found no room, and so is not empty.
   */
  public boolean hasStranded(int block) {
    return copier.strandedBlocks.get(block);
  }

  /** Returns whether a pinned object reaches into a block, be it one of those collected or not. */
  public boolean hasPinned(int block) {
    return copier.pinnedBlocks.get(block);
  }

  /**
   * Readies the stranded objects of a walkable range for use, once the evacuation has finished.
   *
   * @param dead receives all else, to make gaps of: gaps, dead objects and the originals of copies,
   *     whose slots are out of date
   */
  public void keepOnlyStranded(int start, int end, Space.RangeVisitor dead) {
    copier.keepOnlyStranded(start, end, dead);
  }

  @Override
  public void pin(int object) {
    copier.pin(object);
  }

  @Override
  public int trace(int object) {
    return copier.trace(object);
  }

  @Override
  public void drain() {
    if (workers.count() > 1) {
      WorkSharing.drain(workers, new Part());
    } else {
      step(Integer.MAX_VALUE);
    }
  }

  @Override
  public int survivorOf(int object) {
    return copier.survivorOf(object);
  }

  @Override
  public int lowestCollected() {
    return fromStart;
  }

  /** Scans about {@code words}, and returns whether it ran out of work. */
  private boolean step(int words) {
    for (int left = words; left > 0; traceBatch()) {
      long extent;
      if (survivors.hasUnscanned()) {
        extent = survivors.takeUnscanned();
      } else if (promoted.hasUnscanned()) {
        extent = promoted.takeUnscanned();
      } else if (!unscanned.isEmpty()) {
        int end = unscanned.pop();
        extent = Extent.of(unscanned.pop(), end);
      } else {
        int scanned = scanPostponedSlots();
        if (scanned == 0 && batchSize == 0) {
          return true;
        }
        left -= scanned;
        continue;
      }
      left -= scanObjects(Extent.start(extent), Extent.end(extent), left);
    }
    return false;
  }

  /** Scans a chunk of a wide object or some cards, and returns how many words that covers. */
  private int scanPostponedSlots() {
    if (!lists.slices.isEmpty()) {
      int object = lists.slices.nextObject();
      long chunk = lists.slices.takeChunk();
      scanWindows(object, Extent.start(chunk), Extent.end(chunk), 0);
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
      long shape = memory.shapeOf(object);
      if (Memory.isPlain(shape)) {
        scanSlots(object, Memory.plainSlots(shape));
      } else {
        scanIrregular(object, shape);
      }
      object += memory.sizeOf(object, shape);
    }
    if (object < end) {
      unscanned.push(object);
      unscanned.push(end);
    }
    return object - start;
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
    scanWindows(object, object, end, weakSlots);
  }

  private void scanWindows(int object, int start, int end, int weakSlots) {
    int skipped = weakSlots;
    for (int window = start; window < end; window += Memory.WINDOW_WORDS) {
      scanSlots(window, memory.slotMask(object, window) & ~skipped);
      skipped = 0;
    }
  }

  private void traceBatch() {
    int size = batchSize;
    batchSize = 0;
    // Java has no prefetch instruction, but loads that nothing waits for do the same.
    for (int i = 1; i < size; i++) {
      batchHeaders[i] = memory.load(memory.load(batch[i]));
    }
    for (int i = 0; i < size; i++) {
      int slot = batch[i];
      int object = copier.trace(memory.load(slot));
      memory.store(slot, object);
      if (slot < fromStart && cards != null) {
        if (copier.isContended()) {
          cards.rememberAtomically(slot, object);
        } else {
          cards.remember(slot, object);
        }
      }
    }
    if (crossings != null && blocks != null) {
      for (int i = 0; i < size; i++) {
        if (blocks.blockOf(batch[i]) != blocks.blockOf(memory.load(batch[i]))) {
          crossings.push(batch[i]);
        }
      }
    }
  }

  /** This evacuator as one of several workers. */
  private final class Part implements WorkSharing.Worker<Part> {
    private final Evacuator evacuator = Evacuator.this;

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
    public void shareWith(Part idle) {
      lists.shareWith(idle.evacuator.lists);
    }

    @Override
    public void beginSharing() {
      survivors.beginSharing(workers.grainWords());
      promoted.beginSharing(workers.grainWords());
    }

    @Override
    public Part newHelper() {
      Evacuator helper = new Evacuator(context, cycle, trace, copier.planForHelper(), cards, null);
      helper.workers = workers;
      Part part = helper.new Part();
      part.beginSharing();
      return part;
    }

    @Override
    public void endSharing(List<Part> helpers) {
      copier.contend(null);
      survivors.endSharing();
      promoted.endSharing();
      for (Part part : helpers) {
        Evacuator helper = part.evacuator;
        copier.absorb(helper.copier);
        helper.lists.release();
        helper.discoveries.release();
      }
    }
  }
}
