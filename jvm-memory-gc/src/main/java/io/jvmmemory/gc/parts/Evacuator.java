package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One evacuation: copies what is reachable out of some spaces or blocks, breadth first (Cheney, "A
 * Nonrecursive List Compacting Algorithm", 1970).
 *
 * <p>It uses the collector's header word for ages and forwarding addresses.
 *
 * <p>Only copies in the survivor space are {@linkplain Trace#discover discovered}. So, as in
 * HotSpot, a reference object keeps its referent through the collection that promotes it.
 *
 * <p>Given a {@link MarkBitmap}, it is opportunistic (Blackburn and McKinley, "Immix", 2008): it
 * marks in place whatever it does not copy, anywhere in the heap, and discovers all that it marks.
 *
 * <p>Each of several {@link Workers} has work lists of its own, and small copy buffers.
 */
public final class Evacuator implements Tracer {
  private final Cycle cycle;
  private final Trace trace;
  private final Scavenger scavenger;
  private final Copier copier;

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
   * @param crossings receives each slot that was scanned or {@linkplain #scanSlot given}, and now
   *     refers to another block than its own. A slot may come more than once. The weak slots of
   *     objects copied to {@code survivors} are not scanned; a threshold of 0 leaves none such.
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
        new Copier.Plan(List.of(), from, to, null, Integer.MAX_VALUE, marks),
        null,
        null);
  }

  private Evacuator(
      CollectorContext context,
      Cycle cycle,
      Copier.Plan plan,
      @Nullable CardTable cards,
      @Nullable AddressStack crossings) {
    this.cycle = cycle;
    trace = cycle.newTrace();
    scavenger = new Scavenger(context, trace, plan, cards, crossings);
    copier = scavenger.copier;
  }

  /**
   * Copies everything that is alive, settles weak references, and counts what it did.
   *
   * @return whether the spaces are now empty. If not, they hold only the objects that found no
   *     room, references between which are no longer remembered, and a full collection must follow.
   */
  public boolean evacuate() {
    traceRoots();
    scavenger.scanCards();
    return finish();
  }

  /**
   * Does the same with the help of {@code workers}. With more than one, the order of the copies
   * depends on timing, and the ends of their buffers are left as gaps.
   *
   * @throws IllegalStateException if it empties blocks, which only one worker can do
   */
  public boolean evacuate(Workers workers) {
    scavenger.join(workers);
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
   * #scanSlot}.
   */
  public void traceRoots() {
    trace.roots(this);
  }

  /**
   * Takes a slot as a root, between {@link #traceRoots} and {@link #finish}, by when it is updated.
   * The object that it belongs to must not be among those collected.
   */
  public void scanSlot(int slot) {
    scavenger.scanSlots(slot, 1);
  }

  /**
   * Does the rest of {@link #evacuate}.
   *
   * @return whether nothing was {@linkplain #hasStranded stranded}, as when it is opportunistic
   */
  public boolean finish() {
    trace.finish(this);
    boolean emptied = copier.finish(cycle);
    scavenger.release();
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
   * Readies the stranded objects of a walkable range for use, once the evacuation has finished, and
   * makes gaps of all else.
   *
   * @return the words in gaps
   */
  public int keepOnlyStranded(int start, int end) {
    return copier.keepOnlyStranded(start, end);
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
    scavenger.drain();
  }

  @Override
  public int survivorOf(int object) {
    return copier.survivorOf(object);
  }

  @Override
  public int lowestCollected() {
    return copier.fromStart;
  }
}
