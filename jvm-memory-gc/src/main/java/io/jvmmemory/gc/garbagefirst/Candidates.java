package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.options.Options;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.ToIntFunction;

/** The old regions that the last marking found worth evacuating, emptiest first. */
final class Candidates {
  private final Regions regions;
  private final RememberedSets remembered;
  private final int livePercent;
  private final long toleratedWords;
  private final Deque<Region> queue = new ArrayDeque<>();

  Candidates(Options options, Regions regions, RememberedSets remembered) {
    this.regions = regions;
    this.remembered = remembered;
    livePercent = options.get(GarbageFirst.MIXED_LIVE_THRESHOLD_PERCENT);
    toleratedWords =
        (long) regions.heapWords() * options.get(GarbageFirst.HEAP_WASTE_PERCENT) / 100;
  }

  /**
   * Starts remembered sets for the regions that are empty enough, but for the fullest of them,
   * whose garbage is within the waste that is tolerated.
   *
   * @return whether there are any
   */
  boolean choose(List<Region> old, ToIntFunction<Region> liveWords) {
    List<Region> fullestFirst =
        old.stream()
            .filter(
                region ->
                    100L * liveWords.applyAsInt(region) < (long) livePercent * regions.words())
            .sorted(Comparator.comparingInt(liveWords).reversed())
            .toList();
    long garbageWords = 0;
    for (Region region : fullestFirst) {
      garbageWords += regions.words() - liveWords.applyAsInt(region);
      if (garbageWords > toleratedWords) {
        remembered.track(region);
      }
    }
    return garbageWords > toleratedWords;
  }

  /** Lines the chosen regions up, now that they are scrubbed and their sets are complete. */
  void publish() {
    regions.select(remembered::isTracked).stream()
        .sorted(Comparator.comparingInt(Region::usedWords))
        .forEach(queue::add);
  }

  int count() {
    queue.removeIf(region -> !remembered.isTracked(region));
    return queue.size();
  }

  long nanosToEvacuateAll() {
    return queue.stream().mapToLong(this::nanosToEvacuate).sum();
  }

  /**
   * Removes the emptiest regions that can be evacuated in {@code nanos}, or else {@code atLeast} of
   * them, but never more than {@code roomWords} of objects.
   */
  List<Region> take(long nanos, int atLeast, long roomWords) {
    List<Region> taken = new ArrayList<>();
    long spentNanos = 0;
    long words = 0;
    for (int left = count(); left > 0; left--) {
      spentNanos += nanosToEvacuate(queue.element());
      words += queue.element().usedWords();
      if (words > roomWords || (spentNanos > nanos && taken.size() >= atLeast)) {
        break;
      }
      taken.add(queue.remove());
    }
    return taken;
  }

  void clear() {
    queue.clear();
    remembered.untrackAll();
  }

  private long nanosToEvacuate(Region region) {
    return CostModel.nanosToEvacuate(region.usedWords(), remembered.sizeOf(region));
  }
}
