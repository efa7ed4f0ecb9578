package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Space;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One evacuation: copies what is reachable out of some spaces or blocks, breadth first (Cheney, "A
 * Nonrecursive List Compacting Algorithm", 1970).
 *
 * <p>It uses the collector's header word, which holds an object's age or, once it is copied, the
 * complement of its new address. An object that fits nowhere is forwarded to itself.
 *
 * <p>Only copies in the survivor space are {@linkplain Trace#discover discovered}. So, as in
 * HotSpot, a reference object keeps its referent through the collection that promotes it.
 *
 * <p>Given a {@link MarkBitmap}, it is opportunistic (Blackburn and McKinley, "Immix", 2008): it
 * marks in place whatever it does not copy, anywhere in the heap, and discovers all that it marks.
 *
 * <p>Each of several {@link Workers} has an evacuator of its own, with small copy buffers. The one
 * that replaces an object's age by {@code CLAIMED} copies it.
 */
public final class Evacuator implements Tracer {
  /** How many slots are gathered before they are traced, so that their cache misses overlap. */
  private static final int BATCH = 64;

  /** The header of an object that a worker is copying. No copy has the address 0. */
  private static final int CLAIMED = ~0;

  private final CollectorContext context;
  private final Memory memory;
  private final Cycle cycle;
  private final Trace trace;
  private final List<BumpSpace> from;
  private final @Nullable BlockSet blocks;
  private final @Nullable CardTable cards;
  private final @Nullable AddressStack crossings;
  private final @Nullable MarkBitmap marks;
  private final int tenuringThreshold;
  private final int fromStart;
  private final int fromEnd;
  private final int toStart;
  private final int toEnd;

  /** A slot that holds less than this needs neither updating nor remembering. */
  private final int lowestOfInterest;

  private final ScanLists lists;
  private final Discoveries discoveries;
  private final AddressStack unscanned;

  private final CopyBuffer survivors;
  private final CopyBuffer promoted;
  private final BitSet strandedBlocks = new BitSet();
  private final BitSet pinnedBlocks = new BitSet();
  private final AgeTable ages = new AgeTable();
  private final int[] batch = new int[BATCH + Memory.WINDOW_WORDS];
  private final int[] batchHeaders = new int[batch.length];
  private int batchSize;
  private int liveObjects;
  private int strandedWords;
  private int markedWords;
  private @Nullable BlockSet oldBlocks;
  private int oldWords;
  private Workers workers = Workers.alone();

  /** Whether another worker may be running. */
  private boolean contended;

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
        from,
        null,
        to,
        promotion == null ? null : promotion.destination(),
        promotion == null ? Integer.MAX_VALUE : promotion.tenuringThreshold(),
        promotion == null ? null : promotion.cards(),
        null,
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
        List.of(),
        from,
        survivors,
        promoted,
        tenuringThreshold,
        null,
        crossings,
        null);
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
        List.of(),
        from,
        to,
        null,
        Integer.MAX_VALUE,
        null,
        null,
        marks);
  }

  private Evacuator(
      CollectorContext context,
      Cycle cycle,
      Trace trace,
      List<BumpSpace> from,
      @Nullable BlockSet blocks,
      @Nullable Allocator to,
      @Nullable Allocator older,
      int tenuringThreshold,
      @Nullable CardTable cards,
      @Nullable AddressStack crossings,
      @Nullable MarkBitmap marks) {
    this.context = context;
    this.memory = context.memory();
    this.cycle = cycle;
    this.from = List.copyOf(from);
    this.blocks = blocks;
    this.tenuringThreshold = tenuringThreshold;
    this.cards = cards;
    this.crossings = crossings;
    this.marks = marks;
    this.trace = trace;
    fromStart = from.stream().mapToInt(BumpSpace::start).min().orElse(memory.start());
    fromEnd = from.stream().mapToInt(BumpSpace::limit).max().orElse(memory.end());
    toStart = to instanceof BumpSpace space ? space.start() : 0;
    toEnd = to instanceof BumpSpace space ? space.limit() : 0;
    lowestOfInterest = cards == null ? fromStart : Math.min(fromStart, cards.oldestEnd());
    lists = new ScanLists(context);
    unscanned = lists.ranges;
    discoveries = new Discoveries(context, trace, this::scanFirstChunk);
    survivors = new CopyBuffer(to, unscanned);
    promoted = new CopyBuffer(older, unscanned);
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
    oldBlocks = old;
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
    survivors.retire();
    promoted.retire();
    lists.release();
    discoveries.release();
    int copiedWords = survivors.copiedWords() + promoted.copiedWords();
    cycle.countCopied(copiedWords, promotedWords());
    cycle.countSurvivors(liveObjects, copiedWords + strandedWords + markedWords);
    if (strandedWords > 0) {
      cycle.reportOutcome(CollectionOutcome.PROMOTION_FAILED);
      from.forEach(this::sweepAroundStranded);
      return false;
    }
    from.forEach(BumpSpace::clear);
    return true;
  }

  /** Returns the ages of the objects copied to the survivor space. */
  public AgeTable ages() {
    return ages;
  }

  /** Returns the size of the objects promoted. */
  public int promotedWords() {
    return promoted.copiedWords() - oldWords;
  }

  /**
   * Returns whether a block holds objects that are pinned or found no room, and so is not empty.
   */
  public boolean hasStranded(int block) {
    return strandedBlocks.get(block);
  }

  /** Returns whether a pinned object reaches into a block, be it one of those collected or not. */
  public boolean hasPinned(int block) {
    return pinnedBlocks.get(block);
  }

  /**
   * Readies the stranded objects of a walkable range for use, once the evacuation has finished.
   *
   * @param dead receives all else, to make gaps of: gaps, dead objects and the originals of copies,
   *     whose slots are out of date
   */
  public void keepOnlyStranded(int start, int end, Space.RangeVisitor dead) {
    for (int address = start; address < end; ) {
      int next = memory.next(address);
      if (!memory.isGap(address) && memory.load(address) == ~address) {
        memory.store(address, 0);
      } else {
        dead.visit(address, next);
      }
      address = next;
    }
  }

  @Override
  public void pin(int object) {
    if (blocks != null) {
      pinnedBlocks.set(
          blocks.blockOf(object), blocks.blockOf(object + memory.sizeOf(object) - 1) + 1);
    }
    if (marks == null ? isCollected(object) && memory.load(object) >= 0 : !marks.isMarked(object)) {
      liveObjects++;
      keepInPlace(object, memory.sizeOf(object));
    }
  }

  @Override
  public int trace(int object) {
    if (marks != null) {
      if (marks.isMarked(object)) {
        return object;
      }
      if (!isCollected(object)) {
        liveObjects++;
        return keepInPlace(object, memory.sizeOf(object));
      }
    }
    if (!isCollected(object)) {
      return object;
    }
    int header = memory.load(object);
    if (contended && header >= CLAIMED) {
      header = claim(object, header);
    }
    return header < 0 ? ~header : copy(object, header);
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
    if (marks != null && marks.isMarked(object)) {
      return object;
    }
    if (isCollected(object)) {
      return Math.max(0, ~memory.load(object));
    }
    return marks == null ? object : 0;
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

  /** Returns the age of an object that this worker must now copy, or else where it has gone. */
  private int claim(int object, int header) {
    if (header != CLAIMED && memory.compareAndSet(object, header, CLAIMED)) {
      return header;
    }
    workers.poll(() -> memory.loadVolatile(object) != CLAIMED);
    return memory.load(object);
  }

  private boolean isCollected(int object) {
    if (blocks != null) {
      return blocks.covers(object);
    }
    return object >= fromStart && object < fromEnd && (object < toStart || object >= toEnd);
  }

  /** Of the objects that are scanned, only the copies among the survivors have an age. */
  private boolean discovers(int object) {
    return marks != null || memory.load(object) > 0;
  }

  private int copy(int object, int age) {
    int size = memory.sizeOf(object);
    int newAge = 0;
    boolean old = oldBlocks != null && oldBlocks.covers(object);
    int copy = age < tenuringThreshold && !old ? survivors.allocate(size) : 0;
    liveObjects++;
    if (copy != 0) {
      newAge = Math.min(age + 1, AgeTable.MAX_AGE);
      ages.add(newAge, size);
    } else {
      copy = promoted.allocate(size);
      if (copy == 0) {
        return keepInPlace(object, size);
      }
      oldWords += old ? size : 0;
    }
    Moves.move(memory, object, copy, size);
    memory.store(copy, newAge);
    memory.store(object, ~copy);
    if (marks != null) {
      marks.markRange(copy, copy + size);
    }
    return copy;
  }

  private int keepInPlace(int object, int size) {
    if (marks != null) {
      marks.markRange(object, object + size);
      markedWords += size;
    } else {
      memory.store(object, ~object);
      strandedWords += size;
      if (blocks != null) {
        strandedBlocks.set(blocks.blockOf(object));
      }
    }
    unscanned.push(object);
    unscanned.push(object + size);
    return object;
  }

  private void sweepAroundStranded(BumpSpace space) {
    space.forgetGaps();
    keepOnlyStranded(space.start(), space.top(), space::addGap);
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
    boolean special = Memory.isSpecial(shape) && discovers(object);
    if (special && contended) {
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
      int object = trace(memory.load(slot));
      memory.store(slot, object);
      if (slot < fromStart && cards != null) {
        if (contended) {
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
      contended = othersRun;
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
      Evacuator helper =
          new Evacuator(
              context,
              cycle,
              trace,
              from,
              null,
              survivors.source(),
              promoted.source(),
              tenuringThreshold,
              cards,
              null,
              null);
      helper.workers = workers;
      Part part = helper.new Part();
      part.beginSharing();
      return part;
    }

    @Override
    public void endSharing(List<Part> helpers) {
      contended = false;
      survivors.endSharing();
      promoted.endSharing();
      for (Part part : helpers) {
        Evacuator helper = part.evacuator;
        survivors.absorb(helper.survivors);
        promoted.absorb(helper.promoted);
        ages.addAll(helper.ages);
        liveObjects += helper.liveObjects;
        strandedWords += helper.strandedWords;
        helper.lists.release();
        helper.discoveries.release();
      }
    }
  }
}
