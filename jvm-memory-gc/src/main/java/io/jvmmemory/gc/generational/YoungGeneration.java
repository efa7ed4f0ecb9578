package io.jvmmemory.gc.generational;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.gc.parts.BumpSpace;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.SpaceSize;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An eden, which receives new or promoted objects, and either two survivor spaces or none. */
final class YoungGeneration {
  private final List<BumpSpace> spaces;
  private @Nullable BumpSpace from;
  private @Nullable BumpSpace to;

  YoungGeneration(Memory memory, Generation generation, int start) {
    List<BumpSpace> placed = new ArrayList<>();
    int next = start;
    for (SpaceSize size : generation.spaces()) {
      BumpSpace space = new BumpSpace(memory, size, next);
      placed.add(space);
      next = space.reservedEnd();
    }
    spaces = List.copyOf(placed);
    if (generation.form() == Generation.Form.EDEN_AND_SURVIVORS) {
      from = spaces.get(1);
      to = spaces.get(2);
    }
  }

  /** Returns eden and then the survivor spaces, which is their order by address. */
  List<BumpSpace> spaces() {
    return spaces;
  }

  BumpSpace eden() {
    return spaces.get(0);
  }

  List<BumpSpace> survivorSpaces() {
    return spaces.subList(1, spaces.size());
  }

  @Nullable BumpSpace from() {
    return from;
  }

  @Nullable BumpSpace to() {
    return to;
  }

  /**
   * Returns whether to-space is empty, as it is unless a failed promotion has left objects there.
   */
  boolean hasCopyReserve() {
    return to == null || to.isEmpty();
  }

  /** Makes an empty survivor space the to-space, if there is one. */
  void restoreCopyReserve() {
    if (!hasCopyReserve() && from != null && from.isEmpty()) {
      BumpSpace filled = to;
      to = from;
      from = filled;
    }
  }

  long occupiedWords() {
    long words = 0;
    for (BumpSpace space : spaces) {
      words += space.occupiedWords();
    }
    return words;
  }
}
