package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One evacuation: copies what is reachable out of some spaces, breadth first (Cheney, "A
 * Nonrecursive List Compacting Algorithm", 1970).
 *
 * <p>It uses the collector's header word, which holds an object's age or, once it is copied, the
 * complement of its new address. An object that fits nowhere is forwarded to itself.
 *
 * <p>Only copies in the survivor space are {@linkplain Trace#discover discovered}. So, as in
 * HotSpot, a reference object keeps its referent through the collection that promotes it.
 */
public final class Evacuator implements Tracer {
  /** How many slots are gathered before they are traced, so that their cache misses overlap. */
  private static final int BATCH = 64;

  private final Memory memory;
  private final Cycle cycle;
  private final Trace trace;
  private final List<BumpSpace> from;
  private final @Nullable CardTable cards;
  private final int tenuringThreshold;
  private final int fromStart;
  private final int fromEnd;
  private final int toStart;
  private final int toEnd;

  /** A slot that holds less than this needs neither updating nor remembering. */
  private final int lowestOfInterest;

  /** The starts and ends of ranges of objects to scan, apart from those in the copy buffers. */
  private final AddressStack unscanned;

  private final CopyBuffer survivors;
  private final CopyBuffer promoted;
  private final AgeTable ages = new AgeTable();
  private final int[] batch = new int[BATCH + Memory.WINDOW_WORDS];
  private final int[] batchHeaders = new int[batch.length];
  private int batchSize;
  private int liveObjects;
  private int strandedWords;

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
    this.memory = context.memory();
    this.cycle = cycle;
    this.from = List.copyOf(from);
    trace = cycle.newTrace();
    fromStart = from.stream().mapToInt(BumpSpace::start).min().orElseThrow();
    fromEnd = from.stream().mapToInt(BumpSpace::limit).max().orElseThrow();
    toStart = to == null ? 0 : to.start();
    toEnd = to == null ? 0 : to.limit();
    cards = promotion == null ? null : promotion.cards();
    lowestOfInterest = cards == null ? fromStart : Math.min(fromStart, cards.oldestEnd());
    tenuringThreshold = promotion == null ? Integer.MAX_VALUE : promotion.tenuringThreshold();
    unscanned = new AddressStack(context);
    survivors = new CopyBuffer(to, unscanned);
    promoted = new CopyBuffer(promotion == null ? null : promotion.destination(), unscanned);
  }

  /**
   * Copies everything that is alive, settles weak references, and counts what it did.
   *
   * @return whether the spaces are now empty. If not, they hold only the objects that found no
   *     room, references between which are no longer remembered, and a full collection must follow.
   */
  public boolean evacuate() {
    trace.roots(this);
    if (cards != null) {
      cards.drain(this::scanCard);
    }
    trace.finish(this);
    survivors.retire();
    promoted.retire();
    unscanned.release();
    int copiedWords = survivors.copiedWords() + promotedWords();
    cycle.countCopied(copiedWords, promotedWords());
    cycle.countSurvivors(liveObjects, copiedWords + strandedWords);
    if (strandedWords > 0) {
      cycle.reportOutcome(CollectionOutcome.PROMOTION_FAILED);
      from.forEach(this::keepOnlyStranded);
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
    return promoted.copiedWords();
  }

  @Override
  public int trace(int object) {
    if (!isCollected(object)) {
      return object;
    }
    int header = memory.load(object);
    return header < 0 ? ~header : copy(object, header);
  }

  @Override
  public void drain() {
    while (true) {
      long extent;
      if (survivors.hasUnscanned()) {
        extent = survivors.takeUnscanned();
      } else if (promoted.hasUnscanned()) {
        extent = promoted.takeUnscanned();
      } else if (!unscanned.isEmpty()) {
        int end = unscanned.pop();
        extent = Extent.of(unscanned.pop(), end);
      } else if (batchSize > 0) {
        extent = Extent.NONE;
      } else {
        return;
      }
      scanObjects(Extent.start(extent), Extent.end(extent));
      traceBatch();
    }
  }

  @Override
  public int survivorOf(int object) {
    return isCollected(object) ? Math.max(0, ~memory.load(object)) : object;
  }

  @Override
  public int lowestCollected() {
    return fromStart;
  }

  private boolean isCollected(int object) {
    return object >= fromStart && object < fromEnd && !isInToSpace(object);
  }

  private boolean isInToSpace(int object) {
    return object >= toStart && object < toEnd;
  }

  private int copy(int object, int age) {
    int size = memory.sizeOf(object);
    int newAge = 0;
    int copy = age < tenuringThreshold ? survivors.allocate(size) : 0;
    liveObjects++;
    if (copy != 0) {
      newAge = Math.min(age + 1, AgeTable.MAX_AGE);
      ages.add(newAge, size);
    } else {
      copy = promoted.allocate(size);
      if (copy == 0) {
        return strand(object, size);
      }
    }
    Moves.move(memory, object, copy, size);
    memory.store(copy, newAge);
    memory.store(object, ~copy);
    return copy;
  }

  private int strand(int object, int size) {
    memory.store(object, ~object);
    strandedWords += size;
    unscanned.push(object);
    unscanned.push(object + size);
    return object;
  }

  /** Makes gaps of the dead objects and the originals of copies, whose slots are out of date. */
  private void keepOnlyStranded(BumpSpace space) {
    space.forgetGaps();
    for (int address = space.start(); address < space.top(); ) {
      int next = memory.next(address);
      if (!memory.isGap(address) && memory.load(address) == ~address) {
        memory.store(address, 0);
      } else {
        space.addGap(address, next);
      }
      address = next;
    }
  }

  private void scanCard(int window, int slots) {
    if (window < fromStart) {
      scanSlots(window, slots);
    }
  }

  private void scanObjects(int start, int end) {
    for (int object = start; object < end; ) {
      long shape = memory.shapeOf(object);
      if (Memory.isPlain(shape)) {
        scanSlots(object, Memory.plainSlots(shape));
      } else {
        scanWindows(object, shape);
      }
      object += memory.sizeOf(object, shape);
    }
  }

  private void scanWindows(int object, long shape) {
    int weakSlots = Memory.isSpecial(shape) && isInToSpace(object) ? trace.discover(object) : 0;
    int end = memory.slotsEnd(object);
    for (int window = object; window < end; window += Memory.WINDOW_WORDS) {
      scanSlots(window, memory.slotMask(object, window) & ~weakSlots);
      weakSlots = 0;
    }
  }

  private void scanSlots(int window, int slots) {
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
        cards.remember(slot, object);
      }
    }
  }
}
