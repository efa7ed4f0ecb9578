package io.jvmmemory.gc.parts;

import io.jvmmemory.collector.Memory;

/**
 * Looks up shapes for a loop in which each object leads to the next. While they are of one class,
 * the processor guesses the shape and goes on, where it would wait for two loads in a row.
 *
 * <p>It must not outlive its pause, since the id of an unloaded class may be used again.
 */
final class LastShape {
  private final Memory memory;
  private int classId = -1;
  private long shape;

  LastShape(Memory memory) {
    this.memory = memory;
  }

  long of(int object) {
    int id = memory.load(object + Memory.CLASS_WORD);
    if (id != classId) {
      classId = id;
      shape = memory.shapeOf(object);
    }
    return shape;
  }
}
