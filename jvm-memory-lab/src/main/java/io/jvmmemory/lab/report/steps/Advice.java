package io.jvmmemory.lab.report.steps;

import io.jvmmemory.Jvm;
import io.jvmmemory.options.JvmOptions;

/** Says which flag, if any, would let more of a long run be recorded. */
final class Advice {
  private static final long SMALLEST_STACK = 136 << 10;
  private static final long SMALL_HEAP = 4 << 20;

  /** About what fills eden in the small heap. */
  private static final long ENOUGH_TO_COLLECT = 1 << 20;

  private Advice() {}

  /**
   * Returns a sentence, or an empty text.
   *
   * @param overflowed whether a stack has overflowed
   * @param showsCollection whether a collection was recorded
   */
  static String of(Jvm jvm, boolean overflowed, boolean showsCollection) {
    if (overflowed) {
      return jvm.configuration().options().get(JvmOptions.THREAD_STACK_SIZE) > SMALLEST_STACK
          ? "A smaller stack, such as -Xss136k, overflows sooner."
          : "";
    }
    return !showsCollection
            && jvm.configuration().options().get(JvmOptions.MAX_HEAP_SIZE) > SMALL_HEAP
            && jvm.heap().statistics().allocatedBytes() > ENOUGH_TO_COLLECT
        ? "A smaller heap, such as -Xmx4m, brings the first collection sooner."
        : "";
  }
}
