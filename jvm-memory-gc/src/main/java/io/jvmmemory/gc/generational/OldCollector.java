package io.jvmmemory.gc.generational;

/** How a full collection reclaims the old generation. */
enum OldCollector {
  /** Slides its objects together, as HotSpot's Serial collector does. */
  MARK_COMPACT,
  /** Leaves its objects where they are, and puts the holes on free lists. */
  MARK_SWEEP
}
