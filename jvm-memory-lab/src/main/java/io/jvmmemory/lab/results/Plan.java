package io.jvmmemory.lab.results;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What an experiment was asked to do. All shards of a sweep have the same plan.
 *
 * @param workloads the workloads
 * @param collectors the collectors' names
 * @param heaps the heaps' names, such as {@code 1.5x} or {@code 64m}, or only {@code default}
 * @param flags the HotSpot flags of every run
 * @param warmUps the runs of each cell before it is timed
 * @param repeats the timed runs of each cell
 * @param overhead whether times are compared with those of {@code no-op}
 */
public record Plan(
    List<Subject> workloads,
    List<String> collectors,
    List<String> heaps,
    List<String> flags,
    int warmUps,
    int repeats,
    boolean overhead) {
  /** The most cells of a plan. */
  public static final int MAX_CELLS = 1_000_000;

  /**
   * A workload as it is recorded.
   *
   * @param name its name
   * @param parameters whatever else decides what it does, such as its sizes and its {@code seed}
   */
  public record Subject(String name, Map<String, String> parameters) {
    /** Copies the parameters, and sorts them by name. */
    public Subject {
      requireNonNull(name, "name is null");
      parameters = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(parameters)));
    }
  }

  /**
   * Names a cell.
   *
   * @param workload the workload's name
   * @param heap the heap's name
   * @param collector the collector's name
   */
  public record Place(String workload, String heap, String collector) {}

  /** Copies the lists, and refuses a plan with no cell, too many, or a name that occurs twice. */
  public Plan {
    workloads = distinct("workloads", workloads, workloads.stream().map(Subject::name).toList());
    collectors = distinct("collectors", collectors, collectors);
    heaps = distinct("heaps", heaps, heaps);
    flags = List.copyOf(flags);
    if ((double) workloads.size() * collectors.size() * heaps.size() > MAX_CELLS) {
      throw new IllegalArgumentException("an experiment has at most " + MAX_CELLS + " cells");
    }
  }

  /**
   * Returns the cells of a shard: by workload, then by heap, then by collector. A shard has
   * neighbours, so that it sizes few workloads' heaps and times rivals on the same host.
   */
  public List<Place> places(Shard shard) {
    int perWorkload = heaps.size() * collectors.size();
    long cells = (long) workloads.size() * perWorkload;
    int from = (int) (cells * (shard.index() - 1) / shard.count());
    int to = (int) (cells * shard.index() / shard.count());
    return IntStream.range(from, to)
        .mapToObj(
            i ->
                new Place(
                    workloads.get(i / perWorkload).name(),
                    heaps.get(i % perWorkload / collectors.size()),
                    collectors.get(i % collectors.size())))
        .toList();
  }

  private static <T> List<T> distinct(String what, List<T> items, List<String> names) {
    if (items.isEmpty()) {
      throw new IllegalArgumentException("an experiment needs " + what);
    }
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new IllegalArgumentException("two " + what + " are named '" + name + "'");
      }
    }
    return List.copyOf(items);
  }
}
