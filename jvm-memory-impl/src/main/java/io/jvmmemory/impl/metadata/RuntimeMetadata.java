package io.jvmmemory.impl.metadata;

import static java.util.Objects.requireNonNull;

import io.jvmmemory.Configuration;
import io.jvmmemory.classes.JvmClassLoader;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.impl.classes.ArrayClass;
import io.jvmmemory.impl.classes.ClassBudget;
import io.jvmmemory.impl.classes.InstanceClass;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.classes.RuntimeLoader;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.metadata.Store.Demand;
import io.jvmmemory.metadata.CodeCache;
import io.jvmmemory.metadata.Metadata;
import io.jvmmemory.metadata.MetadataUsage;
import io.jvmmemory.options.Era;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Charges metadata to the store of the runtime's era, and collects to make room. Array classes are
 * charged without the runtime's lock, so a monitor guards the store. It is never held across a
 * safepoint.
 */
public final class RuntimeMetadata implements Metadata, ClassBudget {
  private final HeapCore core;
  private final Store store;
  private final Threshold threshold;
  private final ClassSizer sizer = new ClassSizer();
  private final RuntimeCodeCache codeCache;

  /** The store, if it is one that holds objects. */
  private final @Nullable PermanentGeneration objects;

  public RuntimeMetadata(HeapCore core, Configuration configuration) {
    this.core = core;
    Options options = configuration.options();
    codeCache = new RuntimeCodeCache(core, options);
    Era era = options.get(JvmOptions.ERA);
    if (era == Era.JDK8) {
      store = new Metaspace(options);
      objects = null;
      threshold =
          new Threshold(
              options.get(JvmOptions.METASPACE_SIZE),
              options.get(JvmOptions.MAX_METASPACE_SIZE),
              options);
    } else {
      PermanentGeneration permanent = new PermanentGeneration(era == Era.JDK6);
      store = permanent;
      objects = era == Era.JDK6 ? permanent : null;
      threshold =
          new Threshold(
              options.get(JvmOptions.PERM_SIZE), options.get(JvmOptions.MAX_PERM_SIZE), options);
    }
    if (objects != null) {
      core.limitOccupancy(configuration.geometry().usableBytes(), this::bytesInHeap);
    }
    core.pauses().listeners().add(this::collectionFinished);
  }

  public CodeCache codeCache() {
    return codeCache;
  }

  @Override
  public Runnable reserve(InstanceClass type) {
    int virtualMethods = sizer.countVirtualMethods(type);
    ClassSize size = sizer.sizeOf(type, virtualMethods);
    makeRoom(() -> store.demandOf(type, size));
    return () -> {
      sizer.remember(type, virtualMethods);
      charge(type, size);
    };
  }

  @Override
  public void charge(ArrayClass type) {
    charge(type, ClassSizer.ARRAY_CLASS);
  }

  private synchronized void charge(RuntimeClass type, ClassSize size) {
    store.charge(type, size);
  }

  @Override
  public synchronized void release(RuntimeLoader loader) {
    store.release(loader);
    sizer.forget(loader);
    codeCache.release(loader);
  }

  /** Returns whether interned strings are charged here, as they are in JDK 6. */
  public boolean holdsStrings() {
    return objects != null;
  }

  /**
   * Makes room for an interned string, or throws. This is a safepoint, and the caller has the
   * runtime's lock.
   */
  public void reserveString(long bytes) {
    makeRoom(() -> new Demand(bytes, false));
  }

  public synchronized void chargeString(long bytes) {
    requireNonNull(objects).chargeString(bytes);
  }

  /** Notes that an interned string has died. The world is stopped. */
  public void stringDied(long bytes) {
    if (objects != null) {
      objects.stringDied(bytes);
    }
  }

  private void makeRoom(Supplier<Demand> demand) {
    if (fits(demand)) {
      return;
    }
    collect();
    if (fitsByRaising(demand)) {
      return;
    }
    core.pauses().collect(CollectionCause.METADATA_LAST_RESORT, /* full= */ true, null);
    if (!fitsByRaising(demand)) {
      throw core.reported(exhaustedBy(demand));
    }
  }

  @Override
  public void collect() {
    core.pauses().collect(CollectionCause.METADATA_THRESHOLD, /* full= */ true, null);
  }

  private synchronized boolean fits(Supplier<Demand> demand) {
    Demand now = demand.get();
    return !now.exhaustsClassSpace() && store.occupiedBytes() + now.bytes() <= threshold.bytes();
  }

  private synchronized boolean fitsByRaising(Supplier<Demand> demand) {
    Demand now = demand.get();
    return !now.exhaustsClassSpace() && threshold.raiseFor(store.occupiedBytes(), now.bytes());
  }

  private synchronized JvmOutOfMemoryException exhaustedBy(Supplier<Demand> demand) {
    return store.exhaustedBy(demand.get());
  }

  private synchronized void collectionFinished(CollectionEvent event) {
    if (event.kind() == CollectionKind.FULL) {
      store.afterFullCollection();
      threshold.afterFullCollection(store.occupiedBytes());
    }
  }

  private synchronized long bytesInHeap() {
    return requireNonNull(objects).bytesInHeap();
  }

  @Override
  public MetadataUsage usage() {
    return reading(this::usageNow);
  }

  /** Does without the checks of {@link #usage()}, for a caller that has stopped the world. */
  public synchronized MetadataUsage usageNow() {
    return store.usage(threshold.bytes());
  }

  @Override
  public MetadataUsage usage(JvmClassLoader loader) {
    return reading(() -> store.usage(core.methodArea().own(loader)));
  }

  @Override
  public long thresholdBytes() {
    return reading(threshold::bytes);
  }

  private <T> T reading(Supplier<T> query) {
    return core.safepoints()
        .inside(
            () -> {
              synchronized (this) {
                return query.get();
              }
            });
  }
}
