package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.AddressStack;
import io.jvmmemory.gc.parts.CardTable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The slots of tenured objects that refer into regions that may be evacuated.
 *
 * <p>The barrier records such a slot in a card table. One that refers to a young region stays
 * there, since those are always collected together. The next evacuation moves any other to the set
 * of the old region that it refers to. Only {@linkplain #track candidates} for a mixed collection
 * have one.
 *
 * <p>A set lists slots in the order of their arrival, and before those of each epoch its number,
 * negated. So an entry is known to be void if the region that it lies in was emptied later, and
 * emptying a region need not search the sets of the others.
 */
final class RememberedSets {
  /** All sets together have at most one entry for this many words of the heap. */
  private static final int WORDS_PER_ENTRY = 8;

  private final CollectorContext context;
  private final Memory memory;
  private final Regions regions;
  private final CardTable cards;
  private final @Nullable AddressStack[] sets;

  // For each region, the epoch of the last entry in its set, and that in which it was last emptied.
  private final int[] lastEntered;
  private final int[] lastEmptied;

  private int epoch = 1;
  private int entries;

  RememberedSets(CollectorContext context, Regions regions) {
    this.context = context;
    this.regions = regions;
    memory = context.memory();
    cards = new CardTable(context, memory.end());
    sets = new AddressStack[regions.count()];
    lastEntered = context.newIntTable(regions.count());
    lastEmptied = context.newIntTable(regions.count());
  }

  /** Starts an empty set for an old region. */
  void track(Region region) {
    sets[region.index] = new AddressStack(context);
    lastEntered[region.index] = 0;
  }

  /** Returns whether an old region has a set. It loses it if the sets outgrow their bound. */
  boolean isTracked(Region region) {
    return sets[region.index] != null;
  }

  int sizeOf(Region region) {
    AddressStack set = sets[region.index];
    return set == null ? 0 : set.size();
  }

  /** Drops the set of a region, if it has one. */
  void untrack(Region region) {
    AddressStack set = sets[region.index];
    if (set != null) {
      entries -= set.size();
      set.release();
      sets[region.index] = null;
    }
  }

  /** Returns whether a slot of a tenured object must be remembered while it holds {@code value}. */
  boolean needs(int slot, int value) {
    if (value == 0) {
      return false;
    }
    Region target = regions.at(value);
    return target.isYoung() || (isTracked(target) && (slot < target.start || slot >= target.end));
  }

  /** Notes a slot that is about to change. Several host threads may do so at once. */
  void record(int slot) {
    cards.record(slot);
  }

  /**
   * Remembers a slot of a tenured object, if what it holds calls for that. Call this in a pause.
   */
  void remember(int slot) {
    int value = memory.load(slot);
    if (needs(slot, value)) {
      Region target = regions.at(value);
      AddressStack set = sets[target.index];
      if (set == null) {
        cards.record(slot);
      } else {
        add(target, set, slot);
      }
    }
  }

  /** Passes on and forgets the recorded slots. The visitor may {@link #remember} them anew. */
  void drainRecorded(IntConsumer visitor) {
    cards.drainSlots(visitor);
  }

  /** Visits the slots in a region's set, some perhaps twice. They may since refer elsewhere. */
  void forEachSlotInto(Region region, IntConsumer visitor) {
    AddressStack set = sets[region.index];
    int entered = 0;
    for (int i = 0; set != null && i < set.size(); i++) {
      int entry = set.get(i);
      if (entry < 0) {
        entered = -entry;
      } else if (entered > lastEmptied[regions.at(entry).index]) {
        visitor.accept(entry);
      }
    }
  }

  void forEachSlot(IntConsumer visitor) {
    cards.forEachSlot(visitor);
    regions.all().forEach(region -> forEachSlotInto(region, visitor));
  }

  /** Drops the set of a region that is being evacuated, and voids the entries for its own slots. */
  void forget(Region region) {
    untrack(region);
    if (region.kind == Region.Kind.OLD) {
      lastEmptied[region.index] = epoch++;
    }
  }

  /** Drops the sets of all old regions. */
  void untrackAll() {
    regions.all().forEach(this::untrack);
    Arrays.fill(lastEmptied, 0);
    epoch = 1;
  }

  /** Forgets everything. */
  void clear() {
    untrackAll();
    cards.clear();
  }

  private void add(Region target, AddressStack set, int slot) {
    if (lastEntered[target.index] != epoch) {
      lastEntered[target.index] = epoch;
      set.push(-epoch);
      entries++;
    }
    set.push(slot);
    entries++;
    if (entries > regions.heapWords() / WORDS_PER_ENTRY) {
      // The most popular region is also the dearest to evacuate.
      untrack(Collections.max(regions.all(), Comparator.comparingInt(this::sizeOf)));
    }
  }
}
