package io.jvmmemory.impl.heap;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import io.jvmmemory.Configuration;
import io.jvmmemory.collector.AllocationRequest;
import io.jvmmemory.collector.Capability;
import io.jvmmemory.collector.Collector;
import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Pause;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.HeapStatistics;
import io.jvmmemory.heap.ObjectListener;
import io.jvmmemory.impl.classes.RuntimeClass;
import io.jvmmemory.impl.sync.Safepoints;
import io.jvmmemory.impl.sync.Stamps;
import io.jvmmemory.impl.tracing.Liveness;
import io.jvmmemory.options.JvmOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stops the world for the collector, and keeps the record of what it did. */
public final class Pauses {
  /** Every so many stress collections is a full one. */
  private static final int FULL_STRESS_PERIOD = 8;

  private static final int STEPS_PER_STRESS_COLLECTION = 4;

  /** Some collections, and the time that they took. */
  public record Tally(long count, Duration time) {}

  private final Safepoints safepoints;

  private final Spaces spaces;
  private final Mutators mutators;
  private final Liveness liveness;
  private final Barriers barriers;
  private final boolean complete;
  private final boolean incremental;
  private final int stressInterval;
  private final AtomicLong stressedSafepoints = new AtomicLong();
  private final List<CollectionListener> listeners = new CopyOnWriteArrayList<>();

  private final ObjectTracker tracker;
  private final long startNanos = System.nanoTime();

  private long stamp = Stamps.next();
  private boolean inFlux;

  private long collections;
  private long fullCollections;
  private long peakUsedBytes;
  private long markedBytes;
  private long copiedBytes;
  private long promotedBytes;
  private Duration totalPause = Duration.ZERO;
  private Duration fullPause = Duration.ZERO;
  private @Nullable Runnable sampler;

  /** Null once the runtime is closed. */
  private @Nullable Collector collector;

  Pauses(
      Safepoints safepoints,
      Collector collector,
      Spaces spaces,
      Mutators mutators,
      Liveness liveness,
      Barriers barriers,
      ObjectTracker tracker,
      Configuration configuration) {
    this.tracker = tracker;
    this.safepoints = safepoints;
    this.collector = collector;
    this.spaces = spaces;
    this.mutators = mutators;
    this.liveness = liveness;
    this.barriers = barriers;
    complete = configuration.capabilities().contains(Capability.COMPLETE);
    incremental = configuration.capabilities().contains(Capability.INCREMENTAL);
    stressInterval = configuration.options().get(JvmOptions.STRESS_GC_INTERVAL);
  }

  /** Returns the stamp of the references that are valid now. */
  public long stamp() {
    return stamp;
  }

  Collector collector() {
    return requireNonNull(collector);
  }

  /** Closes the collector and lets go of its tables, which a stale handle would otherwise keep. */
  void close() {
    try (Collector closing = collector()) {
      collector = null;
      spaces.forget();
      barriers.uninstall();
      tracker.forgetObjects();
    }
  }

  public List<CollectionListener> listeners() {
    return listeners;
  }

  /** Returns the real time since the runtime started. */
  public Duration uptime() {
    return Duration.ofNanos(System.nanoTime() - startNanos);
  }

  /** The world is stopped, and not for a collection. */
  public void addObjectListener(ObjectListener listener) {
    tracker.add(listener);
    mutators.makeBuffersWalkable();
  }

  /** The world is stopped, and not for a collection. */
  public void removeObjectListener(ObjectListener listener) {
    tracker.remove(listener);
  }

  void allocated(int object, RuntimeClass type, int words) {
    if (tracker.isActive()) {
      guarded(
          () -> {
            tracker.allocated(object, type, words);
            return object;
          });
    }
  }

  /** Has {@code action} run whenever a thread's buffer cannot serve an allocation. */
  public void onSlowAllocation(Runnable action) {
    sampler = action;
  }

  void allocatingSlowly() {
    if (sampler != null) {
      sampler.run();
    }
  }

  public Tally fullTally() {
    return new Tally(fullCollections, fullPause);
  }

  /** Returns the collections that were not full. */
  public Tally partialTally() {
    return new Tally(collections - fullCollections, totalPause.minus(fullPause));
  }

  /** Throws while a collection is between its start and its end. */
  public void checkHeapIsWhole() {
    checkState(!inFlux, "The heap cannot be inspected in the middle of a collection");
  }

  /** Returns whether every allocation must come to {@link #poll} and {@link #allocated}. */
  boolean seesEveryAllocation() {
    return stressInterval != 0 || tracker.isActive();
  }

  /**
   * A safepoint: yields to another host thread's pause, and collects if the stress option says so.
   */
  public void poll() {
    safepoints.poll();
    if (stressInterval != 0) {
      long count = stressedSafepoints.incrementAndGet();
      if (count % stressInterval == 0) {
        stress(count / stressInterval);
      }
    }
  }

  /**
   * An incremental collector mostly takes steps, so that the program runs in the middle of its
   * cycles.
   */
  private void stress(long number) {
    if (incremental && number % STEPS_PER_STRESS_COLLECTION != 0) {
      step(CollectionCause.STRESS);
    } else {
      long collection = incremental ? number / STEPS_PER_STRESS_COLLECTION : number;
      collect(CollectionCause.STRESS, collection % FULL_STRESS_PERIOD == 0, null);
    }
  }

  /** Has an incremental collector take one step, and returns it. */
  public CollectionEvent step(CollectionCause cause) {
    return run(new RuntimePause(cause, /* full= */ false, /* step= */ true, null));
  }

  /** Lets an incremental collector keep pace with allocation. The caller has the runtime's lock. */
  void stepIfWanted() {
    if (incremental && guarded(() -> barriers.withoutBarriers(collector()::wantsStep))) {
      step(CollectionCause.PACING);
    }
  }

  /** Runs one pause, and returns its last collection. */
  public CollectionEvent collect(
      CollectionCause cause, boolean full, @Nullable AllocationRequest request) {
    return run(new RuntimePause(cause, full, /* step= */ false, request));
  }

  private CollectionEvent run(RuntimePause pause) {
    safepoints.checkNotStopped();
    return safepoints.stopped(
        () -> {
          CollectionEvent last =
              guarded(
                  () -> {
                    mutators.retireBuffers();
                    mutators.forEach(Mutator::suspend);
                    collectAndTell(pause);
                    liveness.references().enqueuePending(barriers::store);
                    return pause.lastCollection();
                  });
          mutators.forEach(Mutator::resume);
          return last;
        });
  }

  private void collectAndTell(Pause pause) {
    try {
      collector().collect(pause);
    } finally {
      for (CollectionListener listener : listeners) {
        if (listener instanceof PauseListener own) {
          own.pauseFinished();
        }
      }
    }
  }

  /** Runs a collector's or listener's code, whose failure leaves the heap in an unknown state. */
  <T> T guarded(Supplier<T> foreignCode) {
    try {
      return foreignCode.get();
    } catch (Throwable e) {
      // Other languages throw checked exceptions without declaring them.
      throw mutators.breakWith(e);
    }
  }

  long collections() {
    return collections;
  }

  HeapStatistics statistics(long sideTableBytes) {
    return new HeapStatistics(
        spaces.allocatedBytes(),
        Math.max(peakUsedBytes, spaces.usedBytes()),
        collections,
        fullCollections,
        markedBytes,
        copiedBytes,
        promotedBytes,
        barriers.hits(),
        totalPause,
        sideTableBytes);
  }

  private final class RuntimePause implements Pause {
    private final CollectionCause cause;
    private final boolean full;
    private final boolean step;
    private final @Nullable AllocationRequest request;
    private @Nullable CollectionEvent last;

    RuntimePause(
        CollectionCause cause, boolean full, boolean step, @Nullable AllocationRequest request) {
      this.cause = cause;
      this.full = full;
      this.step = step;
      this.request = request;
    }

    @Override
    public CollectionCause cause() {
      return cause;
    }

    @Override
    public boolean requiresFullCollection() {
      return full;
    }

    @Override
    public boolean isStep() {
      return step;
    }

    @Override
    public Optional<AllocationRequest> request() {
      return Optional.ofNullable(request);
    }

    @Override
    public Cycle begin(CollectionKind kind) {
      checkState(safepoints.hasStoppedTheWorld(), "This pause is over");
      checkState(!inFlux, "Collections do not nest: close the last one first");
      listeners.forEach(listener -> listener.collectionStarted(kind, cause));
      Cycle cycle =
          new RuntimeCycle(
              collections,
              kind,
              cause,
              Pauses.this::uptime,
              complete,
              spaces,
              liveness,
              listeners,
              this::finished);
      stamp = Stamps.next();
      inFlux = true;
      return cycle;
    }

    private void finished(CollectionEvent event) {
      inFlux = false;
      last = event;
      collections++;
      if (event.kind() == CollectionKind.FULL) {
        fullCollections++;
        fullPause = fullPause.plus(event.pause());
      }
      peakUsedBytes = Math.max(peakUsedBytes, event.usedBytesBefore());
      markedBytes += event.survivorBytes();
      copiedBytes += event.copiedBytes();
      promotedBytes += event.promotedBytes();
      totalPause = totalPause.plus(event.pause());
      liveness.softPolicy().update(event.usedBytesAfter(), collections, spaces.allocatedBytes());
      tracker.collectionFinished();
      listeners.forEach(listener -> listener.collectionFinished(event));
    }

    CollectionEvent lastCollection() {
      if (last == null || inFlux) {
        throw new IllegalStateException("collect() must begin and close at least one collection");
      }
      return last;
    }
  }
}
