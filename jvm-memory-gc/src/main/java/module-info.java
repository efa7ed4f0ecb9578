/**
 * The collectors, which are selected by name and tuned by flags, and in {@link
 * io.jvmmemory.gc.parts} the parts that they are made of.
 *
 * @provides io.jvmmemory.collector.CollectorFactory
 */
module io.jvmmemory.gc {
  requires transitive io.jvmmemory;

  exports io.jvmmemory.gc.parts;

  provides io.jvmmemory.collector.CollectorFactory with
      io.jvmmemory.gc.marksweep.MarkSweep,
      io.jvmmemory.gc.copying.Copying,
      io.jvmmemory.gc.markcompact.MarkCompact,
      io.jvmmemory.gc.immix.Immix,
      io.jvmmemory.gc.immix.StickyImmix,
      io.jvmmemory.gc.noop.NoOp,
      io.jvmmemory.gc.counting.ReferenceCounting,
      io.jvmmemory.gc.concurrent.ConcurrentMarkSweep,
      io.jvmmemory.gc.generational.Generational,
      io.jvmmemory.gc.generational.Parallel,
      io.jvmmemory.gc.garbagefirst.GarbageFirst;
}
