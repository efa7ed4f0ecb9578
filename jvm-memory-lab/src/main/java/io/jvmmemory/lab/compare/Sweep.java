package io.jvmmemory.lab.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.jvmmemory.Configuration;
import io.jvmmemory.Jvm;
import io.jvmmemory.collector.CollectorFactory;
import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.MinimumHeap;
import io.jvmmemory.lab.results.Plan;
import io.jvmmemory.lab.results.Plan.Place;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Shard;
import io.jvmmemory.lab.results.Status;
import io.jvmmemory.lab.workload.Workload;
import io.jvmmemory.options.JvmOptions;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One execution of an {@link Experiment}. */
final class Sweep {
  private static final long SMALLEST_XMX = 2L << 20;

  private final Plan plan;
  private final Shard shard;
  private final List<CollectorFactory> collectors;
  private final List<HeapSize> heaps;
  private final Supplier<Jvm.Builder> runtimes;
  private final Configuration configuration;
  private final Progress progress;

  // Another thread may ask for the results at any time.
  private final List<MinimumHeap> minimumHeaps = new CopyOnWriteArrayList<>();
  private final Map<Place, Cell> cells = new ConcurrentHashMap<>();
  private long steps;
  private long stepsDone;

  Sweep(
      Plan plan,
      Shard shard,
      List<CollectorFactory> collectors,
      List<HeapSize> heaps,
      Supplier<Jvm.Builder> runtimes,
      Configuration configuration,
      Progress progress) {
    this.plan = plan;
    this.shard = shard;
    this.collectors = collectors;
    this.heaps = heaps;
    this.runtimes = runtimes;
    this.configuration = configuration;
    this.progress = progress;
  }

  Results run(List<Workload> workloads) {
    List<Place> places = plan.places(shard);
    Map<String, List<Place>> byWorkload = places.stream().collect(groupingBy(Place::workload));
    steps =
        (long) places.size() * (plan.warmUps() + plan.repeats())
            + (needsMinima() ? (long) byWorkload.size() * collectors.size() : 0);
    for (Workload workload : workloads) {
      List<Place> own = byWorkload.get(workload.name());
      if (own != null) {
        run(workload, own);
      }
    }
    progress.update(steps, steps, "");
    return results();
  }

  Results results() {
    List<Cell> all = plan.places(shard).stream().map(this::cellAt).toList();
    return new Results(plan, shard, List.of(host()), minimumHeaps, all);
  }

  private Cell cellAt(Place place) {
    Cell finished = cells.get(place);
    return finished != null ? finished : Series.failedCell(place, 0, Status.INTERRUPTED, null);
  }

  private void run(Workload workload, List<Place> places) {
    Map<String, MinimumHeap> minima = needsMinima() ? findMinima(workload, places) : Map.of();
    long smallest = smallest(minima);
    Map<String, Long> sizes = new HashMap<>();
    heaps.stream()
        .filter(heap -> !heap.isMultiple() || smallest < Long.MAX_VALUE)
        .forEach(heap -> sizes.put(heap.name(), heap.bytesGiven(smallest)));
    if (heaps.isEmpty()) {
      sizes.put(plan.heaps().get(0), defaultHeapBytes(workload));
    }

    Map<Place, Series> series = new LinkedHashMap<>();
    for (Place place : places) {
      Long bytes = sizes.get(place.heap());
      if (bytes != null) {
        CollectorFactory collector = collectors.get(plan.collectors().indexOf(place.collector()));
        series.put(place, new Series(new Contestant(workload, collector, runtimes), bytes));
      } else {
        MinimumHeap none = requireNonNull(minima.get(place.collector()));
        cells.put(place, Series.failedCell(place, 0, none.status(), none.message()));
        stepsDone += plan.warmUps() + plan.repeats();
      }
    }
    time(series, plan.overhead() ? baseline(workload) : null);
  }

  /**
   * Runs in rounds, so that the host has compiled the shared code for every collector before it
   * times one, and a slow spell of the host is spread over all of them.
   */
  private void time(Map<Place, Series> series, @Nullable Series baseline) {
    for (int round = -plan.warmUps(); round < plan.repeats(); round++) {
      boolean timed = round >= 0;
      boolean last = round == plan.repeats() - 1;
      series.forEach(
          (place, runs) -> {
            step(place.workload() + " on " + place.collector());
            runs.run(timed);
            if (last) {
              finish(place, runs, OptionalDouble.empty());
            }
          });
      if (baseline != null) {
        baseline.run(timed);
      }
    }
    if (baseline != null) {
      OptionalDouble baselineMillis = baseline.medianMillis();
      series.forEach((place, runs) -> finish(place, runs, baselineMillis));
    }
  }

  private void finish(Place place, Series runs, OptionalDouble baselineMillis) {
    long bytes =
        runs.heapBytes() == Contestant.AS_FLAGS_SAY
            ? configuration.options().get(JvmOptions.MAX_HEAP_SIZE)
            : runs.heapBytes();
    cells.put(place, runs.toCell(place, bytes, baselineMillis));
  }

  private boolean needsMinima() {
    return heaps.stream().anyMatch(HeapSize::isMultiple);
  }

  /**
   * The shard with a collector's first cell reports its minimum. The others need it only if it is
   * the smallest.
   */
  private Map<String, MinimumHeap> findMinima(Workload workload, List<Place> places) {
    Map<String, MinimumHeap> minima = new HashMap<>();
    for (CollectorFactory collector : collectors) {
      step(workload.name() + " on " + collector.name() + ": minimum heap");
      boolean reported =
          places.contains(new Place(workload.name(), plan.heaps().get(0), collector.name()));
      long bound = reported ? Long.MAX_VALUE : smallest(minima);
      HeapFinder.minimum(new Contestant(workload, collector, runtimes), bound)
          .ifPresent(minimum -> minima.put(collector.name(), minimum));
      if (reported) {
        minimumHeaps.add(requireNonNull(minima.get(collector.name())));
      }
    }
    return minima;
  }

  private static long smallest(Map<String, MinimumHeap> minima) {
    return minima.values().stream()
        .filter(minimum -> minimum.status() == Status.OK)
        .mapToLong(MinimumHeap::heapBytes)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** A workload that names no heap gets twice what it needs, so that a copy reserve fits too. */
  private long defaultHeapBytes(Workload workload) {
    if (Experiment.sizesHeap(configuration)) {
      return Contestant.AS_FLAGS_SAY;
    }
    long bytes =
        workload
            .usualHeapBytes()
            .orElseGet(
                () -> {
                  CollectorFactory usual = Jvm.builder().configuration().collector();
                  Contestant contestant = new Contestant(workload, usual, Jvm::builder);
                  return 2 * HeapFinder.grow(contestant, SMALLEST_XMX).bytes();
                });
    return HeapSize.round((bytes + SMALLEST_XMX - 1) & -SMALLEST_XMX);
  }

  /** Each shard times its own, since only times from one host can be compared. */
  private @Nullable Series baseline(Workload workload) {
    CollectorFactory noOp = Jvm.builder().collector("no-op").configuration().collector();
    Contestant contestant = new Contestant(workload, noOp, runtimes);
    HeapFinder.Fit fit = HeapFinder.grow(contestant, SMALLEST_XMX);
    return fit.trial() instanceof Trial.Completed ? new Series(contestant, fit.bytes()) : null;
  }

  private void step(String next) {
    progress.update(stepsDone++, steps, next);
  }

  private static String host() {
    return "%s %s, %s %s, %s processors"
        .formatted(
            System.getProperty("java.vm.name"),
            Runtime.version(),
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors());
  }
}
