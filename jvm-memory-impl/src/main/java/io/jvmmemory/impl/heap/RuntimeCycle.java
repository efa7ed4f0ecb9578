package io.jvmmemory.impl.heap;

import static com.google.common.base.Preconditions.checkArgument;

import io.jvmmemory.collector.Cycle;
import io.jvmmemory.collector.Memory;
import io.jvmmemory.collector.Trace;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.impl.tracing.Liveness;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** Serves one collection, and turns what the collector reports into its event. */
final class RuntimeCycle implements Cycle {
  private static final int MAX_AGE = 255;

  private final long id;
  private final CollectionKind kind;
  private final CollectionCause cause;
  private final Supplier<Duration> clock;
  private final boolean completeCollector;
  private final Spaces spaces;
  private final Liveness liveness;
  private final List<CollectionListener> listeners;
  private final Consumer<CollectionEvent> onClose;
  private final List<SpaceUsage> before;
  private final Duration uptime;
  private final List<Long> bytesByAge = new ArrayList<>();

  private CollectionOutcome outcome = CollectionOutcome.COMPLETED;
  private OptionalInt tenuringThreshold = OptionalInt.empty();
  private long desiredSurvivorWords;
  private long survivors;
  private long survivorWords;
  private long copiedWords;
  private long promotedWords;
  private boolean closed;

  RuntimeCycle(
      long id,
      CollectionKind kind,
      CollectionCause cause,
      Supplier<Duration> clock,
      boolean completeCollector,
      Spaces spaces,
      Liveness liveness,
      List<CollectionListener> listeners,
      Consumer<CollectionEvent> onClose) {
    this.id = id;
    this.kind = kind;
    this.cause = cause;
    this.clock = clock;
    this.spaces = spaces;
    this.completeCollector = completeCollector;
    this.liveness = liveness;
    this.listeners = listeners;
    this.onClose = onClose;
    before = spaces.usage();
    uptime = clock.get();
  }

  @Override
  public void phase(String name) {
    listeners.forEach(listener -> listener.phaseStarted(name));
  }

  @Override
  public Trace newTrace() {
    return liveness.newTrace(
        completeCollector && kind == CollectionKind.FULL,
        cause == CollectionCause.LAST_RESORT || cause == CollectionCause.METADATA_LAST_RESORT);
  }

  @Override
  public void updateRoots(IntUnaryOperator forwarding) {
    liveness.updateRoots(forwarding);
  }

  @Override
  public void countSurvivors(long objects, long words) {
    survivors += objects;
    survivorWords += words;
  }

  @Override
  public void countCopied(long words, long promoted) {
    copiedWords += words;
    promotedWords += promoted;
  }

  @Override
  public void countAged(int age, long words) {
    checkArgument(age >= 1 && age <= MAX_AGE, "An age is from 1 to %s, not %s", MAX_AGE, age);
    while (bytesByAge.size() <= age) {
      bytesByAge.add(0L);
    }
    bytesByAge.set(age, bytesByAge.get(age) + words * Memory.WORD_BYTES);
  }

  @Override
  public void reportTenuringThreshold(int threshold, long desiredWords) {
    desiredSurvivorWords = desiredWords;
    tenuringThreshold = OptionalInt.of(threshold);
  }

  @Override
  public void reportOutcome(CollectionOutcome newOutcome) {
    outcome = newOutcome;
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    Duration pause = clock.get().minus(uptime);
    onClose.accept(
        new CollectionEvent(
            id,
            kind,
            cause,
            outcome,
            uptime,
            pause,
            survivors,
            survivorWords * Memory.WORD_BYTES,
            copiedWords * Memory.WORD_BYTES,
            promotedWords * Memory.WORD_BYTES,
            bytesByAge,
            tenuringThreshold,
            desiredSurvivorWords * Memory.WORD_BYTES,
            before,
            spaces.usage()));
  }
}
