package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.layout.SpaceSize;
import java.util.Objects;

/** A space that allocates by advancing a pointer, and gets memory back only when objects move. */
public final class BumpSpace extends ContiguousSpace {
  private int heldBackWords;

  /**
   * Places an empty space at {@code start}: {@link Memory#start}, or another's {@link
   * #reservedEnd}.
   */
  public BumpSpace(Memory memory, SpaceSize size, int start) {
    super(memory, size, start);
  }

  @Override
  public int freeWords() {
    return limit() - top();
  }

  @Override
  public int largestFreeWords() {
    return freeWords();
  }

  @Override
  public long claim(int minWords, int maxWords) {
    return bump(minWords, maxWords);
  }

  @Override
  public void unclaim(int start, int end) {
    if (end == top()) {
      setTop(start);
    } else {
      addGap(start, end);
    }
  }

  /** Counts the range as wasted until the next collection, as HotSpot does. */
  @Override
  public void release(int start, int end) {
    addGap(start, end);
  }

  /**
   * Makes a gap of the first words, an even number, of an empty space. {@link #keepDeadSpace}
   * leaves it in place, whatever it is allowed.
   *
   * @throws IllegalStateException if the space is not empty
   */
  public void holdBack(int words) {
    if (!isEmpty()) {
      throw new IllegalStateException(
          "Space '" + usage().name() + "' must be empty to hold words back");
    }
    Objects.checkFromIndexSize(0, words, capacityWords());
    heldBackWords = words;
    setTop(start() + words);
    addGap(start(), top());
  }

  int heldBackWords() {
    return heldBackWords;
  }

  /** Frees everything. */
  public void clear() {
    setTop(start());
    heldBackWords = 0;
    forgetGaps();
  }

  /**
   * Gives an empty space other addresses, both multiples of {@link #ALIGNMENT_WORDS}.
   *
   * @throws IllegalStateException if it is not empty
   */
  public void relocate(int start, int limit) {
    if (!isEmpty()) {
      throw new IllegalStateException("Space '" + usage().name() + "' must be empty to relocate");
    }
    place(start, limit - start);
  }

  /**
   * Makes gaps of the lowest runs of dead objects, for as long as they total at most {@code
   * allowedWords}. That spares a {@link Compactor} from moving everything above them for little
   * gain.
   *
   * @return the address below which objects can stay where they are
   */
  public int keepDeadSpace(MarkBitmap marks, int allowedWords) {
    forgetGaps();
    int remaining = allowedWords;
    addGap(start(), start() + heldBackWords);
    int dead = marks.nextUnmarked(start() + heldBackWords, top());
    while (dead < top()) {
      int live = marks.nextMarked(dead, top());
      remaining -= live - dead;
      if (remaining < 0) {
        break;
      }
      addGap(dead, live);
      dead = marks.nextUnmarked(live, top());
    }
    return dead;
  }
}
