package io.jvmmemory.lab.trace;

import io.jvmmemory.thread.GlobalHandle;
import org.jspecify.annotations.Nullable;

/** What a replay remembers about one object. It does not keep the object alive. */
final class TraceObject {
  final long id;
  final int classId;
  final int traceBytes;
  final Shapes.Shape shape;
  final GlobalHandle weak;

  /** Belongs to {@link ObjectTable}. */
  @Nullable TraceObject nextInBucket;

  /** Belongs to {@link Roots}. */
  Roots.@Nullable Hold hold;

  TraceObject(long id, int classId, int traceBytes, Shapes.Shape shape, GlobalHandle weak) {
    this.id = id;
    this.classId = classId;
    this.traceBytes = traceBytes;
    this.shape = shape;
    this.weak = weak;
  }
}
