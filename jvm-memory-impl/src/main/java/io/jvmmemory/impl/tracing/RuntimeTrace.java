package io.jvmmemory.impl.tracing;

import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.collector.Tracer;
import io.jvmmemory.impl.classes.ClassTable;
import io.jvmmemory.impl.classes.Role;
import io.jvmmemory.impl.classes.RuntimeLoader;
import org.jspecify.annotations.Nullable;

/** The runtime's half of one search for live objects. */
final class RuntimeTrace implements Trace {
  private final Liveness liveness;
  private final Memory memory;
  private final ClassTable classes;
  private final ReferenceObjects references;
  private final boolean clearsSoftReferences;

  /** Null if every loader counts as a root. */
  private final @Nullable ReachedLoaders loaders;

  private final Addresses softAndWeak = new Addresses();
  private final Addresses phantom = new Addresses();
  private final Ephemerons ephemerons;

  /** As in HotSpot, a reference object that only a finalizable object reaches is strong. */
  private boolean discovering = true;

  RuntimeTrace(Liveness liveness, boolean unloadsClasses, boolean clearsSoftReferences) {
    this.liveness = liveness;
    this.clearsSoftReferences = clearsSoftReferences;
    memory = liveness.memory;
    classes = liveness.methodArea.table();
    references = liveness.references();
    loaders = unloadsClasses ? new ReachedLoaders(liveness) : null;
    ephemerons = new Ephemerons(memory, references, loaders, this::isKeptSoftReference);
  }

  @Override
  public void roots(Tracer tracer) {
    liveness.pins().announce(tracer);
    liveness.roots.update(tracer.lowestCollected(), tracer::trace);
    if (loaders == null) {
      liveness.methodArea.runtimeLoaders().forEach(loader -> traceRootsOf(loader, tracer));
    } else {
      loaders.forEachNew(loader -> traceRootsOf(loader, tracer));
    }
  }

  @Override
  public int discover(int object) {
    if (loaders != null) {
      loaders.reachFrom(object);
    }
    int weakSlots = discovering ? references.weakSlots(object) : 0;
    if (weakSlots == 0) {
      return 0;
    }
    Role role = classes.classOf(object).role();
    if (role == Role.EPHEMERON) {
      ephemerons.add(object);
    } else if (references.referent(object) == 0 || isKeptSoftReference(object)) {
      return 0;
    } else {
      (role == Role.PHANTOM_REFERENCE ? phantom : softAndWeak).add(object);
    }
    return weakSlots;
  }

  @Override
  public void finish(Tracer tracer) {
    do {
      close(tracer);
    } while (ephemerons.traceValuesOfLiveKeys(tracer));
    discovering = false;

    softAndWeak.forEach(reference -> references.updateOrClear(reference, tracer));
    ephemerons.updateOrClear(tracer);
    liveness.finalizers().reviveDead(tracer);
    close(tracer);
    phantom.forEach(reference -> references.updateOrClear(reference, tracer));
    liveness.roots.updateWeak(tracer.lowestCollected(), tracer::survivorOf);
    if (loaders != null) {
      loaders.unloadTheRest();
    }
  }

  /** Traces until nothing more is reachable through objects and their classes. */
  private void close(Tracer tracer) {
    do {
      tracer.drain();
    } while (loaders != null && loaders.forEachNew(loader -> traceRootsOf(loader, tracer)));
  }

  private static void traceRootsOf(RuntimeLoader loader, Tracer tracer) {
    loader.roots().update(tracer.lowestCollected(), tracer::trace);
  }

  private boolean isKeptSoftReference(int object) {
    return !clearsSoftReferences
        && classes.classOf(object).role() == Role.SOFT_REFERENCE
        && liveness.softPolicy().keeps(references.timestamp(object));
  }
}
