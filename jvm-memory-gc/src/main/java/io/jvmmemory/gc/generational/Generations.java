package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.CardTable;
import io.jvmmemory.gc.parts.ContiguousSpace;
import io.jvmmemory.gc.parts.FreeListSpace;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.SpaceSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The spaces of the heap and the cards between them. The oldest generation has the lowest
 * addresses, so that younger means higher and a full collection is one slide.
 */
final class Generations {
  private final ContiguousSpace old;
  private final List<YoungGeneration> young = new ArrayList<>();
  private final List<ContiguousSpace> spaces = new ArrayList<>();
  private final CardTable cards;

  /** Places the young generations above {@code old}. */
  Generations(CollectorContext context, ContiguousSpace old) {
    this.old = old;
    Memory memory = context.memory();
    List<Generation> generations = context.geometry().generations();
    spaces.add(old);
    int start = old.reservedEnd();
    for (int level = generations.size() - 2; level >= 0; level--) {
      YoungGeneration generation = new YoungGeneration(memory, generations.get(level), start);
      young.add(0, generation);
      spaces.addAll(0, generation.spaces());
      start += (int) (generations.get(level).reservedBytes() / Memory.WORD_BYTES);
    }
    cards = new CardTable(context, eden().start());
    watchBoundaries();
  }

  /** Places the old space that the options ask for. */
  static ContiguousSpace newOld(CollectorContext context, long reserveBytes) {
    Memory memory = context.memory();
    List<Generation> generations = context.geometry().generations();
    SpaceSize size = generations.get(generations.size() - 1).spaces().get(0);
    if (context.options().get(Generational.OLD_COLLECTOR) == OldCollector.MARK_SWEEP) {
      return new FreeListSpace(context, size, memory.start());
    }
    BumpSpace compacted = new BumpSpace(memory, size, memory.start());
    long bytes = Math.min(reserveBytes, size.initialBytes() / 2) & -Long.BYTES;
    compacted.holdBack((int) (bytes / Memory.WORD_BYTES));
    return compacted;
  }

  ContiguousSpace old() {
    return old;
  }

  /**
   * Returns all generations but the old one. The index of each is its level, 0 being the youngest.
   */
  List<YoungGeneration> young() {
    return young;
  }

  /** Returns the space that receives new objects. */
  BumpSpace eden() {
    return young.get(0).eden();
  }

  /** Returns all spaces, youngest first. */
  List<ContiguousSpace> spaces() {
    return spaces;
  }

  CardTable cards() {
    return cards;
  }

  /**
   * Returns, in address order, the spaces up to {@code level} that are not kept empty to copy into.
   */
  List<BumpSpace> spacesInUse(int level) {
    List<BumpSpace> inUse = new ArrayList<>();
    for (int i = level; i >= 0; i--) {
      YoungGeneration generation = young.get(i);
      inUse.addAll(generation.spaces());
      if (generation.hasCopyReserve()) {
        inUse.remove(generation.to());
      }
    }
    return inUse;
  }

  int oldestYoungLevel() {
    return young.size() - 1;
  }

  /** Returns the words occupied in the generations up to {@code level}. */
  long occupiedWords(int level) {
    long words = 0;
    for (int i = 0; i <= level; i++) {
      words += young.get(i).occupiedWords();
    }
    return words;
  }

  /** Tells the barrier where the generations start now. */
  void watchBoundaries() {
    int[] starts = new int[young.size()];
    Arrays.setAll(starts, i -> young.get(oldestYoungLevel() - i).eden().start());
    cards.watch(starts);
  }

  /** Makes the cards right again after objects have moved or died in every generation. */
  void rebuildCards() {
    cards.clear();
    for (int level = 0; level < young.size(); level++) {
      if (occupiedWords(level) > 0) {
        List<? extends ContiguousSpace> older =
            level == oldestYoungLevel() ? List.of(old) : young.get(level + 1).spaces();
        older.forEach(cards::rememberAll);
      }
    }
  }
}
