package io.jvmmemory.impl.observe;

import static java.lang.management.MemoryType.HEAP;
import static java.lang.management.MemoryType.NON_HEAP;

import io.jvmmemory.Configuration;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.impl.heap.HeapCore;
import io.jvmmemory.impl.heap.Pauses.Tally;
import io.jvmmemory.impl.metadata.RuntimeMetadata;
import io.jvmmemory.impl.observe.HeapShape.Roles;
import io.jvmmemory.impl.observe.Pool.Reading;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.metadata.MetadataUsage;
import io.jvmmemory.options.Era;
import io.jvmmemory.options.JvmOptions;
import io.jvmmemory.options.Options;
import java.lang.management.MemoryUsage;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps readings of a runtime that any host thread may see. A thread that may use the runtime takes
 * new ones when it asks. For the others, its owner takes them as it collects and allocates.
 */
final class Monitor implements CollectionListener {
  static final String CODE_CACHE = "CodeCache";

  private static final long SAMPLE_NANOS = 10_000_000;

  /** What is not about one pool. */
  record Totals(MemoryUsage heap, Tally partial, Tally full, int awaitingFinalization) {}

  private final HeapCore core;
  private final RuntimeMetadata metadata;
  private final Configuration configuration;
  private final HeapShape shape;
  private final List<Pool> pools = new ArrayList<>();
  private volatile Totals totals;
  private long sampledAt = System.nanoTime();

  /** The world is stopped, and the heap is whole. */
  Monitor(HeapCore core, RuntimeMetadata metadata, Configuration configuration) {
    this.core = core;
    this.metadata = metadata;
    this.configuration = configuration;
    List<SpaceUsage> spaces = core.spaces().usage();
    shape = new HeapShape(configuration, spaces);
    List<Reading> readings = read(spaces);
    for (int i = 0; i < readings.size(); i++) {
      Reading reading = readings.get(i);
      pools.add(
          new Pool(reading, reading.type() == HEAP ? initialBytes(poolSpaces(spaces).get(i)) : 0));
    }
    totals = totalsOf(spaces);
  }

  void start() {
    core.pauses().listeners().add(this);
    if (!core.safepoints().isShared()) {
      core.pauses().onSlowAllocation(this::sampleIfDue);
    }
  }

  boolean isSerial() {
    return shape.isSerial();
  }

  List<Pool> pools() {
    return pools;
  }

  Totals totals() {
    refresh();
    return totals;
  }

  /** Returns whether a collection that is not full covers the pool. */
  boolean isPartlyCollected(Pool pool) {
    return pool.type() == HEAP && (pool.isYoung() || !shape.isSerial());
  }

  /** Takes new readings, if the calling host thread can. A broken runtime has none to give. */
  void refresh() {
    core.safepoints().checkNotBroken();
    Thread owner = core.safepoints().confinedTo();
    if (owner != null && owner != Thread.currentThread()) {
      return;
    }
    try {
      core.safepoints()
          .stopped(
              () -> {
                core.pauses().checkHeapIsWhole();
                record(core.spaces().usage());
                return this;
              });
    } catch (IllegalStateException unavailable) {
      // It is closed or in the middle of a collection, so the last readings stand.
    }
  }

  @Override
  public void collectionFinished(CollectionEvent event) {

    record(event.after());
    boolean youngOnly =
        event.kind() == CollectionKind.YOUNG && pools.stream().anyMatch(Pool::isYoung);
    for (Pool pool : pools) {
      if (pool.type() == HEAP && (pool.isYoung() || !youngOnly)) {
        pool.collected();
      }
    }
  }

  @Override
  public void collectionStarted(CollectionKind kind, CollectionCause cause) {
    record(core.spaces().usage());
  }

  private void sampleIfDue() {
    long now = System.nanoTime();
    if (now - sampledAt >= SAMPLE_NANOS) {
      sampledAt = now;
      record(core.spaces().usage());
    }
  }

  private void record(List<SpaceUsage> spaces) {
    List<Reading> readings = read(spaces);
    for (int i = 0; i < pools.size(); i++) {
      pools.get(i).record(readings.get(i));
    }
    totals = totalsOf(spaces);
  }

  private Totals totalsOf(List<SpaceUsage> spaces) {
    return new Totals(
        Pool.usageOf(
            configuration.options().get(JvmOptions.INITIAL_HEAP_SIZE),
            shape.total(spaces),
            configuration.geometry().usableBytes()),
        core.pauses().partialTally(),
        core.pauses().fullTally(),
        core.liveness().finalizers().readyCount());
  }

  private List<SpaceUsage> poolSpaces(List<SpaceUsage> spaces) {
    if (!shape.hasHotSpotLayout()) {
      return spaces;
    }
    Roles roles = Roles.of(spaces);
    return List.of(roles.eden(), roles.from(), roles.tenured());
  }

  /** Reads the heap's pools, and then the others. */
  private List<Reading> read(List<SpaceUsage> spaces) {
    List<Reading> readings = new ArrayList<>();
    for (SpaceUsage space : poolSpaces(spaces)) {
      String name =
          shape.hasHotSpotLayout()
              ? List.of("Eden Space", "Survivor Space", "Tenured Gen").get(readings.size())
              : space.name();
      readings.add(
          new Reading(
              name, HEAP, shape.isYoung(space.name()), Occupancy.of(space), space.maxBytes()));
    }
    Options options = configuration.options();
    MetadataUsage usage = metadata.usageNow();
    if (options.get(JvmOptions.ERA) == Era.JDK8) {
      long max = options.get(JvmOptions.MAX_METASPACE_SIZE);
      readings.add(nonHeap("Metaspace", Occupancy.of(usage), max == Long.MAX_VALUE ? -1 : max));
      readings.add(
          nonHeap(
              "Compressed Class Space",
              Occupancy.ofClassSpace(usage),
              options.get(JvmOptions.COMPRESSED_CLASS_SPACE_SIZE)));
    } else {
      readings.add(nonHeap("Perm Gen", Occupancy.of(usage), options.get(JvmOptions.MAX_PERM_SIZE)));
    }
    long code = metadata.codeCache().usedBytes();
    readings.add(nonHeap(CODE_CACHE, new Occupancy(code, code), metadata.codeCache().maxBytes()));
    return readings;
  }

  private static Reading nonHeap(String name, Occupancy occupancy, long maxBytes) {
    return new Reading(name, NON_HEAP, /* young= */ false, occupancy, maxBytes);
  }

  /** Returns -1 for a space that the collector made, and not the layout. */
  private long initialBytes(SpaceUsage space) {
    return configuration.geometry().spaces().stream()
        .filter(size -> size.name().equals(space.name()))
        .mapToLong(SpaceSize::initialBytes)
        .findFirst()
        .orElse(-1);
  }
}
