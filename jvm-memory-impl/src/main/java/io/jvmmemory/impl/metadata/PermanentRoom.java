package io.jvmmemory.impl.metadata;

import io.jvmmemory.Configuration;
import io.jvmmemory.layout.Generation;
import io.jvmmemory.layout.HeapGeometry;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.options.Era;
import io.jvmmemory.options.JvmOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * Room in the heap for the objects of JDK 6's permanent generation. They are ordinary objects to a
 * collector, so it gets an oldest generation that is larger by {@code MaxPermSize} and a quarter
 * for its own waste, and the allocator keeps all other objects within the size that was asked for.
 */
public final class PermanentRoom {
  /** More than any heap that can run, and far from overflow. */
  private static final long MAX_BYTES = 1L << 40;

  private PermanentRoom() {}

  /** Returns what the collector is given. */
  public static Configuration widen(Configuration asked) {
    if (asked.options().get(JvmOptions.ERA) != Era.JDK6) {
      return asked;
    }
    long room = Math.min(MAX_BYTES, asked.options().get(JvmOptions.MAX_PERM_SIZE));
    List<Generation> generations = new ArrayList<>(asked.geometry().generations());
    int oldest = generations.size() - 1;
    generations.set(oldest, widen(generations.get(oldest), Arena.wholeGranules(room + room / 4)));
    return new Configuration(
        asked.collector(), asked.options(), new HeapGeometry(generations), asked.notices());
  }

  private static Generation widen(Generation generation, long room) {
    List<SpaceSize> spaces = new ArrayList<>(generation.spaces());
    int widened = generation.form() == Generation.Form.SEMISPACES ? 2 : 1;
    for (int i = 0; i < widened; i++) {
      SpaceSize space = spaces.get(i);
      spaces.set(
          i, new SpaceSize(space.name(), space.initialBytes() + room, space.maxBytes() + room));
    }
    return new Generation(generation.name(), generation.form(), spaces);
  }
}
