package io.jvmmemory.collector;

import io.jvmmemory.heap.CollectionKind;

/** What a collector declares about itself. */
public enum Capability {
  /** It may change the address of an object. */
  MOVING,
  /** Survivors keep their order by address. */
  ORDER_PRESERVING,
  /** It can collect young objects without tracing old ones. */
  GENERATIONAL,
  /** A full collection leaves no unreachable object. */
  COMPLETE,
  /**
   * It moves objects, but leaves those in place that it is told are {@linkplain Tracer#pin pinned}.
   */
  PINNING,
  /** It can spread a collection over {@linkplain CollectionKind#INCREMENT bounded steps}. */
  INCREMENTAL
}
