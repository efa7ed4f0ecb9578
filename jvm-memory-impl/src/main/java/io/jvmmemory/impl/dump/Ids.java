package io.jvmmemory.impl.dump;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.impl.heap.Primitives;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The ids of one dump. An object's is its address, and all others lie beyond the heap. */
final class Ids {
  /** MAT takes the distance between ids for the size of an object. */
  private static final int SPACING = 1 << 20;

  private final Map<String, Long> names = new LinkedHashMap<>();
  private long last;

  Ids(Memory memory) {
    last = of(memory.end());
  }

  static long of(int object) {
    return Primitives.at(object, 0);
  }

  /** Returns an id for something that is not in the heap. */
  long fresh() {
    last += SPACING;
    return last;
  }

  long ofName(String name) {
    return names.computeIfAbsent(name, unused -> fresh());
  }

  Map<String, Long> names() {
    return Collections.unmodifiableMap(names);
  }
}
