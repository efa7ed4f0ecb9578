package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.CollectorContext;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.gc.parts.ContiguousSpace;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * HotSpot's sizing: the free share of the old generation stays between two ratios, and the young
 * generation follows the old one.
 */
final class FreeRatioSizing implements Sizing {
  private static final int PAGE_WORDS = 4096 / Memory.WORD_BYTES;
  private static final int GRAIN_WORDS = 64 * 1024 / Memory.WORD_BYTES;
  private static final int MIN_CHANGE_WORDS = 3 * GRAIN_WORDS;
  private static final int YOUNG_WORDS_PER_THREAD = 5320 / Memory.WORD_BYTES;
  private static final int FIRST_SHRINK_PERCENT = 10;
  private static final int SHRINK_ACCELERATION = 4;

  private final CollectorContext context;
  private final Generations heap;
  private final ContiguousSpace old;
  private final int minFreePercent;
  private final int maxFreePercent;
  private final int newRatio;
  private final int survivorRatio;
  private int capacityBeforePause;
  private int shrinkPercent;

  FreeRatioSizing(CollectorContext context, Generations heap) {
    this.context = context;
    this.heap = heap;
    old = heap.old();
    Options options = context.options();
    minFreePercent = options.get(Generational.MIN_HEAP_FREE_RATIO);
    maxFreePercent = options.get(Generational.MAX_HEAP_FREE_RATIO);
    newRatio = options.get(JvmOptions.NEW_RATIO);
    survivorRatio = options.get(JvmOptions.SURVIVOR_RATIO);
  }

  @Override
  public int oldRoomWords() {
    return old.maxWords() - old.occupiedWords();
  }

  @Override
  public int assuredOldWords() {
    // As in HotSpot, the last resort may shrink it, and the last attempt does not grow it again.
    return old.maxWords() - old.initialWords() < MIN_CHANGE_WORDS
        ? old.maxWords()
        : old.initialWords();
  }

  @Override
  public void growOld(int objectWords) {
    old.resize(old.capacityWords() + alignUp(Math.max(objectWords, MIN_CHANGE_WORDS), PAGE_WORDS));
  }

  @Override
  public void pauseStarted(int requestWords) {
    capacityBeforePause = old.capacityWords();
  }

  @Override
  public void afterYoungCollection() {
    // Whether a full collection follows is decided on the sizes as they were.
  }

  @Override
  public void afterYoungOnlyPause() {
    heap.young().forEach(this::resizeYoung);
  }

  @Override
  public boolean isOldUnderPressure() {
    return old.capacityWords() > capacityBeforePause;
  }

  @Override
  public void beforeCompaction() {
    // Only what is committed is filled.
  }

  @Override
  public void afterFullCollection() {
    resizeOld();
    heap.young().forEach(this::resizeYoung);
  }

  private void resizeOld() {
    int percent = shrinkPercent;
    shrinkPercent = 0;
    long capacity = old.capacityWords();
    long smallest = capacityLeavingFree(minFreePercent);
    if (capacity < smallest) {
      if (smallest - capacity >= MIN_CHANGE_WORDS) {
        old.resize(capacity + alignUp(smallest - capacity, PAGE_WORDS));
      }
      return;
    }
    long shrink = Math.min(capacity - capacityBeforePause, capacity - smallest);
    long excess = capacity - capacityLeavingFree(maxFreePercent);
    if (excess > 0) {
      // Shrinking starts slowly, since a program that calls System.gc() between phases needs the
      // room again.
      shrink = Math.max(shrink, excess * Memory.WORD_BYTES / 100 * percent / Memory.WORD_BYTES);
      shrinkPercent =
          percent == 0 ? FIRST_SHRINK_PERCENT : Math.min(SHRINK_ACCELERATION * percent, 100);
    }
    if (shrink >= MIN_CHANGE_WORDS) {
      old.resize(capacity - (shrink & -PAGE_WORDS));
    }
  }

  private int capacityLeavingFree(int percent) {
    if (percent == 100) {
      return Integer.MAX_VALUE;
    }
    return Math.max(old.initialWords(), (int) (old.occupiedWords() / (1 - percent / 100.0)));
  }

  private void resizeYoung(YoungGeneration generation) {
    List<BumpSpace> survivors = generation.survivorSpaces();
    if (!survivors.stream().allMatch(BumpSpace::isEmpty)) {
      return;
    }
    long wanted =
        alignUp(
            old.capacityWords() / newRatio + (long) context.threadCount() * YOUNG_WORDS_PER_THREAD,
            GRAIN_WORDS);
    long initial = total(generation.spaces(), BumpSpace::initialWords);
    long max = total(generation.spaces(), BumpSpace::maxWords);
    long size = Math.min(Math.max(wanted, initial), max);
    long current = total(generation.spaces(), BumpSpace::capacityWords);
    BumpSpace eden = generation.eden();
    if (size == current || (size < current && !eden.isEmpty())) {
      return;
    }
    long survivorWords = survivors.isEmpty() ? 0 : survivorWords(generation, size, max);
    survivors.forEach(survivor -> survivor.resize(survivorWords));
    eden.resize(size - total(survivors, BumpSpace::capacityWords));
  }

  private long survivorWords(YoungGeneration generation, long size, long maxSize) {
    BumpSpace eden = generation.eden();
    BumpSpace survivor = generation.survivorSpaces().get(0);
    if (size == maxSize) {
      return survivor.maxWords();
    }
    long share = (size / (survivorRatio + 2L)) & -GRAIN_WORDS;
    // Rounding can make eden larger than its maximum, or smaller than what it holds.
    long least = alignUp((size - eden.maxWords()) / 2, GRAIN_WORDS);
    long most = ((size - eden.occupiedWords()) / 2) & -GRAIN_WORDS;
    return Math.max(Math.min(Math.max(share, least), most), survivor.initialWords());
  }

  private static long total(List<BumpSpace> spaces, ToIntFunction<BumpSpace> words) {
    return spaces.stream().mapToLong(words::applyAsInt).sum();
  }

  private static long alignUp(long words, int alignment) {
    return (words + alignment - 1) & -alignment;
  }
}
