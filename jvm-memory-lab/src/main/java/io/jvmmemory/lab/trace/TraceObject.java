package io.jvmmemory.lab.trace;

import io.jvmmemory.thread.GlobalHandle;
import io.jvmmemory.thread.RawAccess;
import org.jspecify.annotations.Nullable;

/** What a replay remembers about one object, in the 64 bytes of a cache line. */
final class TraceObject {
  final long id;
  final int classId;
  final int traceBytes;
  final Shapes.Shape shape;
  final GlobalHandle weak;

  /** Belongs to {@link ObjectTable}. */
  @Nullable TraceObject nextInBucket;

  // The rest belongs to Roots.

  /** Keeps the object alive while it is newborn or in some thread's roots. */
  @Nullable GlobalHandle strong;

  Roots.@Nullable Infancy infancy;

  /** Most objects are rooted by one thread at a time, and its count needs no map. */
  long thread;

  int threadCount;

  /** The number of threads whose count is in the map. */
  int otherThreads;

  TraceObject(long id, int classId, int traceBytes, Shapes.Shape shape, GlobalHandle weak) {
    this.id = id;
    this.classId = classId;
    this.traceBytes = traceBytes;
    this.shape = shape;
    this.weak = weak;
  }

  boolean isCollected() {
    return strong == null && weak.isCleared();
  }

  /** Stops keeping the object alive. */
  void release() {
    if (strong != null) {
      strong.close();
      strong = null;
    }
  }

  void close() {
    release();
    weak.close();
  }

  /** Returns the model's object, by the handle that is more likely to be in the cache. */
  long resolve(RawAccess raw) {
    return raw.resolve(strong != null ? strong : weak);
  }
}
