package io.jvmmemory.impl.metadata;

import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.metadata.MetadataUsage;

/** Where one era keeps metadata. Its owner's monitor guards it. */
interface Store {
  /**
   * What a request would take.
   *
   * @param bytes how much {@link #occupiedBytes} would grow
   * @param exhaustsClassSpace whether the class space lacks the addresses for it
   */
  record Demand(long bytes, boolean exhaustsClassSpace) {}

  /** Returns the size that the threshold and the maximum apply to. */
  long occupiedBytes();

  Demand demandOf(RuntimeClass type, ClassSize size);

  void charge(RuntimeClass type, ClassSize size);

  void release(RuntimeLoader loader);

  /** Gives back what only a full collection frees. */
  default void afterFullCollection() {}

  MetadataUsage usage(long thresholdBytes);

  MetadataUsage usage(RuntimeLoader loader);

  /** Returns the error for a demand that cannot be met. */
  JvmOutOfMemoryException exhaustedBy(Demand demand);
}
