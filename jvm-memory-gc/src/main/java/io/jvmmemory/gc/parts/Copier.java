package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides the fate of each object that an {@link Evacuator} reaches: it is copied, promoted, or
 * kept in place.
 *
 * <p>The collector's header word holds an object's age or, once it is copied, the complement of its
 * new address. An object that fits nowhere is forwarded to itself. Among several workers, the one
 * that replaces an object's age by {@code CLAIMED} copies it.
 */
final class Copier {
  /** The header of an object that a worker is copying. No copy has the address 0. */
  private static final int CLAIMED = ~0;

  /**
   * What moves where.
   *
   * @param spaces the spaces to empty, unless there are blocks
   * @param blocks the blocks to empty
   * @param survivors room for objects below the tenuring threshold
   * @param promoted room for the others
   * @param marks where an opportunistic evacuation marks all that survives
   */
  record Plan(
      List<BumpSpace> spaces,
      @Nullable BlockSet blocks,
      @Nullable Allocator survivors,
      @Nullable Allocator promoted,
      int tenuringThreshold,
      @Nullable MarkBitmap marks) {}

  final int fromStart;
  final CopyBuffer survivors;
  final CopyBuffer promoted;
  final AgeTable ages = new AgeTable();
  final BitSet strandedBlocks = new BitSet();
  final BitSet pinnedBlocks = new BitSet();

  private final Memory memory;
  private final LastShape shapes;
  private final List<BumpSpace> from;
  private final @Nullable BlockSet blocks;
  private final @Nullable MarkBitmap marks;
  private final AddressStack unscanned;
  private final int tenuringThreshold;
  private final int fromEnd;
  private final int toStart;
  private final int toEnd;

  private @Nullable BlockSet oldBlocks;

  /** The workers, while another of them may be running. */
  private @Nullable Workers rivals;

  private int liveObjects;
  private int strandedWords;
  private int markedWords;
  private int oldWords;

  /**
   * Ranges of objects that are to be scanned, and lie in no copy buffer, go on {@code unscanned}.
   */
  Copier(Memory memory, Plan plan, AddressStack unscanned) {
    this.memory = memory;
    shapes = new LastShape(memory);
    this.unscanned = unscanned;
    from = plan.spaces();
    blocks = plan.blocks();
    marks = plan.marks();
    tenuringThreshold = plan.tenuringThreshold();
    fromStart = from.stream().mapToInt(BumpSpace::start).min().orElse(memory.start());
    fromEnd = from.stream().mapToInt(BumpSpace::limit).max().orElse(memory.end());
    toStart = plan.survivors() instanceof BumpSpace space ? space.start() : 0;
    toEnd = plan.survivors() instanceof BumpSpace space ? space.limit() : 0;
    survivors = new CopyBuffer(plan.survivors(), unscanned);
    promoted = new CopyBuffer(plan.promoted(), unscanned);
  }

  void keepOld(BlockSet old) {
    oldBlocks = old;
  }

  void pin(int object) {
    if (blocks != null) {
      pinnedBlocks.set(
          blocks.blockOf(object), blocks.blockOf(object + memory.sizeOf(object) - 1) + 1);
    }
    if (marks == null ? isCollected(object) && memory.load(object) >= 0 : !marks.isMarked(object)) {
      keepInPlace(object, memory.sizeOf(object));
    }
  }

  /**
   * Returns the address of {@code object} from now on, having copied or kept it if that is still to
   * do.
   */
  int trace(int object) {
    if (marks != null) {
      if (marks.isMarked(object)) {
        return object;
      }
      if (!isCollected(object)) {
        return keepInPlace(object, memory.sizeOf(object));
      }
    }
    if (!isCollected(object)) {
      return object;
    }
    int header = memory.load(object);
    if (rivals != null && header >= CLAIMED) {
      header = claim(rivals, object, header);
    }
    return header < 0 ? ~header : copy(object, header);
  }

  /** Traces the objects in the first {@code count} of {@code slots}, and updates those. */
  void traceAll(int[] slots, int count) {
    for (int i = traceEasy(slots, 0, count); i < count; i = traceEasy(slots, i + 1, count)) {
      memory.store(slots[i], trace(memory.load(slots[i])));
    }
  }

  /** Goes on until an object is not easy. A loop with no rare cases compiles to far less code. */
  private int traceEasy(int[] slots, int first, int count) {
    for (int i = first; i < count; i++) {
      int object = traceIfEasy(memory.load(slots[i]));
      if (object == 0) {
        return i;
      }
      memory.store(slots[i], object);
    }
    return count;
  }

  /**
   * Is {@link #trace} if spaces are emptied and the copy, if any, fits a buffer as it is. Otherwise
   * it does nothing, and returns 0.
   */
  int traceIfEasy(int object) {
    if (blocks != null || oldBlocks != null) {
      return 0;
    }
    if (!isCollected(object)) {
      return object;
    }
    int header = memory.load(object);
    if (header < 0) {
      // That is 0 for CLAIMED.
      return ~header;
    }
    int size = memory.sizeOf(object, shapes.of(object));
    boolean young = staysYoung(header) && !survivors.refuses(size);
    CopyBuffer buffer = young ? survivors : promoted;
    if (!buffer.fits(size) || (rivals != null && !memory.compareAndSet(object, header, CLAIMED))) {
      return 0;
    }
    return move(object, header, size, buffer.bump(size), young);
  }

  int survivorOf(int object) {
    if (marks != null && marks.isMarked(object)) {
      return object;
    }
    if (isCollected(object)) {
      return Math.max(0, ~memory.load(object));
    }
    return marks == null ? object : 0;
  }

  /** Returns the age of an object that this worker must now copy, or else where it has gone. */
  private int claim(Workers workers, int object, int header) {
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

  private int copy(int object, int age) {
    int size = memory.sizeOf(object);
    boolean old = oldBlocks != null && oldBlocks.covers(object);
    int copy = staysYoung(age) && !old ? survivors.allocate(size) : 0;
    boolean young = copy != 0;
    if (!young) {
      copy = promoted.allocate(size);
      if (copy == 0) {
        return keepInPlace(object, size);
      }
      oldWords += old ? size : 0;
    }
    if (marks != null) {
      marks.markRange(copy, copy + size);
    }
    return move(object, age, size, copy, young);
  }

  private boolean staysYoung(int age) {
    return age < tenuringThreshold;
  }

  private int move(int object, int age, int size, int copy, boolean young) {
    int newAge = 0;
    if (young) {
      newAge = Math.min(age + 1, AgeTable.MAX_AGE);
      ages.add(newAge, size);
    }
    liveObjects++;
    memory.move(object, copy, size);
    memory.store(copy, newAge);
    memory.store(object, ~copy);
    return copy;
  }

  private int keepInPlace(int object, int size) {
    liveObjects++;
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

  /** Of the objects that are scanned, only the copies among the survivors have an age. */
  boolean discovers(int object) {
    return marks != null || memory.load(object) > 0;
  }

  int keepOnlyStranded(int start, int end) {
    int gapWords = 0;
    for (int address = start; address < end; ) {
      int next = memory.next(address);
      if (!memory.isGap(address) && memory.load(address) == ~address) {
        memory.store(address, 0);
      } else {
        memory.makeGap(address, next);
        gapWords += next - address;
      }
      address = next;
    }
    return gapWords;
  }

  private void sweepAroundStranded(BumpSpace space) {
    space.forgetGaps();
    space.countGaps(keepOnlyStranded(space.start(), space.top()));
  }

  /**
   * Gives the buffers back, reports to {@code cycle}, and returns whether the spaces are now empty.
   */
  boolean finish(Cycle cycle) {
    survivors.retire();
    promoted.retire();
    int copiedWords = survivors.copiedWords() + promoted.copiedWords();
    // An opportunistic evacuation knows the ages of only those survivors that it moved.
    if (marks == null) {
      ages.reportTo(cycle);
    }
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

  int promotedWords() {
    return promoted.copiedWords() - oldWords;
  }

  /** Says that other workers may be running, or with null that none is. */
  void contend(@Nullable Workers workers) {
    rivals = workers;
  }

  boolean isContended() {
    return rivals != null;
  }

  /** Returns the plan of another worker, which takes its buffers where this one now does. */
  Plan planForHelper() {
    return new Plan(from, null, survivors.source(), promoted.source(), tenuringThreshold, null);
  }

  /** Takes over the buffers and counts of a worker that has finished. */
  void absorb(Copier helper) {
    survivors.absorb(helper.survivors);
    promoted.absorb(helper.promoted);
    ages.addAll(helper.ages);
    liveObjects += helper.liveObjects;
    strandedWords += helper.strandedWords;
  }
}
