package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.WriteBarrier;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.IntConsumer;

/**
 * The write barrier and remembered set of generations that are placed oldest first.
 *
 * <p>A card covers {@link Memory#WINDOW_WORDS} words, with a bit for each slot that may refer to a
 * younger generation, and dirty cards are listed. So a young collection neither searches the table
 * nor needs to know where old objects start.
 *
 * <p>With {@link #record} and {@link #drainSlots} in place of {@link #watch}, it is a set of slots
 * for any other barrier.
 */
public final class CardTable implements WriteBarrier {
  private static final int CARD_SHIFT = 5;
  private static final VarHandle CARD = MethodHandles.arrayElementVarHandle(int[].class);

  /** Receives the remembered slots of one card. */
  @FunctionalInterface
  interface Visitor {
    /** Receives the slots {@code window + i} for each bit {@code i} of {@code slots}. */
    void visit(int window, int slots);
  }

  private final CollectorContext context;
  private final Memory memory;
  private final int[] cards;
  private AddressStack dirty;

  /** Where each generation but the oldest starts, in ascending order. */
  private int[] boundaries = {Integer.MAX_VALUE};

  private int oldestEnd = Integer.MAX_VALUE;

  /** Creates a clean table for the slots below {@code end}. It is idle until {@link #watch}. */
  public CardTable(CollectorContext context, int end) {
    this.context = context;
    memory = context.memory();
    cards = context.newIntTable(end >>> CARD_SHIFT);
    dirty = new AddressStack(context);
  }

  /**
   * Installs this barrier, or moves its boundaries.
   *
   * @param generationStarts the first address of each generation but the oldest, in ascending order
   */
  public void watch(int... generationStarts) {
    boundaries = generationStarts.clone();
    oldestEnd = boundaries[0];
    context.watchStoresBelow(boundaries[boundaries.length - 1], this);
  }

  @Override
  public void beforeStore(int holder, int slot, int oldValue, int newValue) {
    if (pointsToYounger(slot, newValue)) {
      record(slot);
    }
  }

  @Override
  public void beforeCopy(Memory memory, int holder, int slot, int source, int count) {
    int younger = generationEnd(slot);
    int end = slot + count;
    for (int next = slot; next < end; ) {
      int card = next >>> CARD_SHIFT;
      int cardEnd = Math.min(end, (card + 1) << CARD_SHIFT);
      int slots = 0;
      for (; next < cardEnd; next++) {
        slots |= (memory.load(source + (next - slot)) >= younger ? 1 : 0) << next;
      }
      setAtomically(card, slots);
    }
  }

  @Override
  public boolean isThreadSafe() {
    return true;
  }

  /**
   * Remembers {@code slot} if {@code value} is in a younger generation. Call this only in a pause.
   */
  public void remember(int slot, int value) {
    if (pointsToYounger(slot, value)) {
      int card = slot >>> CARD_SHIFT;
      if (cards[card] == 0) {
        dirty.push(card);
      }
      cards[card] |= 1 << slot;
    }
  }

  /**
   * Remembers {@code slot}, whatever it holds. This is for a barrier of your own, in place of
   * {@link #watch}, and is safe in several host threads at once.
   */
  public void record(int slot) {
    setAtomically(slot >>> CARD_SHIFT, 1 << slot);
  }

  /** Remembers every slot in {@code space} that refers to a younger generation. */
  public void rememberAll(ContiguousSpace space) {
    for (int object = space.start(); object < space.top(); object = memory.next(object)) {
      for (Windows windows = Windows.of(memory, object); windows.next(); ) {
        for (int mask = windows.slots(); mask != 0; mask &= mask - 1) {
          int slot = windows.start() + Integer.numberOfTrailingZeros(mask);
          remember(slot, memory.load(slot));
        }
      }
    }
  }

  /**
   * Forgets each remembered slot, from the lowest address up, and passes it to {@code visitor},
   * which may {@link #remember} or {@link #record} it anew.
   */
  public void drainSlots(IntConsumer visitor) {
    drain((window, slots) -> visitSlots(window, slots, visitor));
  }

  /**
   * Cleans each dirty card, from the lowest address up, and passes it to {@code visitor}, which may
   * {@link #remember} slots anew.
   */
  void drain(Visitor visitor) {
    AddressStack draining = dirty;
    dirty = new AddressStack(context);
    draining.sort();
    for (int i = 0; i < draining.size(); i++) {
      int card = draining.get(i);
      int slots = cards[card];
      cards[card] = 0;
      visitor.visit(card << CARD_SHIFT, slots);
    }
    draining.release();
  }

  /** Visits the slots that {@link #drainSlots} would, and cleans nothing. */
  public void forEachSlot(IntConsumer visitor) {
    for (int i = 0; i < dirty.size(); i++) {
      int card = dirty.get(i);
      visitSlots(card << CARD_SHIFT, cards[card], visitor);
    }
  }

  /** Forgets everything, as is needed when old objects move or die. */
  public void clear() {
    drain((window, slots) -> {});
  }

  /** Is {@link #remember} for a worker that is not alone. */
  void rememberAtomically(int slot, int value) {
    beforeStore(0, slot, 0, value);
  }

  /** Returns the address below which no object is younger than another. */
  int oldestEnd() {
    return oldestEnd;
  }

  private static void visitSlots(int window, int slots, IntConsumer visitor) {
    for (int mask = slots; mask != 0; mask &= mask - 1) {
      visitor.accept(window + Integer.numberOfTrailingZeros(mask));
    }
  }

  private boolean pointsToYounger(int slot, int value) {
    return value >= oldestEnd && (slot < oldestEnd || value >= generationEnd(slot));
  }

  private int generationEnd(int address) {
    for (int boundary : boundaries) {
      if (address < boundary) {
        return boundary;
      }
    }
    return Integer.MAX_VALUE;
  }

  // Outside a pause bits are only ever set, so a stale read costs no more than a needless update.
  private void setAtomically(int card, int slots) {
    if ((cards[card] & slots) != slots && (int) CARD.getAndBitwiseOr(cards, card, slots) == 0) {
      listDirty(card);
    }
  }

  private synchronized void listDirty(int card) {
    dirty.push(card);
  }
}
