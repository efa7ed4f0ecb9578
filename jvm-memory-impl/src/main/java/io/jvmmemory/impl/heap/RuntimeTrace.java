package io.jvmmemory.impl.heap;

import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.impl.roots.Roots;

/** The runtime's half of one search for live objects. */
final class RuntimeTrace implements Trace {
  private final Roots roots;

  RuntimeTrace(Roots roots) {
    this.roots = roots;
  }

  @Override
  public void roots(Tracer tracer) {
    roots.update(tracer.lowestCollected(), tracer::trace);
  }

  @Override
  public int discover(int object) {
    return 0;
  }

  @Override
  public void finish(Tracer tracer) {
    tracer.drain();
    roots.updateWeak(tracer.lowestCollected(), tracer::survivorOf);
  }
}
