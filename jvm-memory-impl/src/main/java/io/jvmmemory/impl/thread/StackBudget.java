package io.jvmmemory.impl.thread;

import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;

/** The memory that all stacks of one runtime draw on, and the rules for their sizes. */
final class StackBudget {
  private static final long DEFAULT_GROWABLE_BYTES = 256L << 20;

  final boolean growable;
  final long javaStackBytes;

  /** Or 0, if native methods use the Java stack. */
  final long nativeStackBytes;

  private long availableBytes;

  StackBudget(Options options) {
    growable = options.get(JvmOptions.GROWABLE_STACKS);
    javaStackBytes = options.get(JvmOptions.THREAD_STACK_SIZE);
    nativeStackBytes = options.get(JvmOptions.NATIVE_STACK_SIZE);
    long given = options.get(JvmOptions.MAX_STACK_MEMORY);
    availableBytes = given != 0 ? given : growable ? DEFAULT_GROWABLE_BYTES : Long.MAX_VALUE;
  }

  /** Takes {@code bytes} if there are that many. A negative number gives them back. */
  synchronized boolean take(long bytes) {
    if (bytes > availableBytes) {
      return false;
    }
    availableBytes -= bytes;
    return true;
  }
}
