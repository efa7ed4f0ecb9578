package io.jvmmemory.impl.tracing;

import io.jvmmemory.Configuration;
import io.jvmmemory.options.JvmOptions;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * HotSpot's rule: a softly reachable object is kept for a while after its last use, longer the more
 * of the heap is free. Time is read only at collections, so it outlives the first one after a use.
 */
public final class SoftReferencePolicy {
  private static final int MB_SHIFT = 20;

  private final @Nullable LongSupplier clock;
  private final long millisPerFreeMb;
  private final long maxHeapBytes;
  private long lastCollectionMillis;
  private long maxIdleMillis;

  /** Takes the embedder's clock in milliseconds, or null for the virtual one. */
  public SoftReferencePolicy(Configuration configuration, @Nullable LongSupplier clock) {
    this.clock = clock;
    millisPerFreeMb = configuration.options().get(JvmOptions.SOFT_REF_LRU_POLICY_MS_PER_MB);
    maxHeapBytes = configuration.geometry().reservedBytes();
    update(0, 0, 0);
  }

  /** Returns the timestamp for a use now. */
  public long now() {
    return lastCollectionMillis;
  }

  boolean keeps(long timestamp) {
    return lastCollectionMillis - timestamp <= maxIdleMillis;
  }

  /**
   * Reads the clock, after a collection. The virtual one ticks for each collection and each MB
   * allocated.
   */
  public void update(long usedBytes, long collections, long allocatedBytes) {
    long millis = clock != null ? clock.getAsLong() : collections + (allocatedBytes >> MB_SHIFT);
    lastCollectionMillis = collections == 0 ? millis : Math.max(lastCollectionMillis, millis);
    maxIdleMillis = (Math.max(0, maxHeapBytes - usedBytes) >> MB_SHIFT) * millisPerFreeMb;
  }
}
