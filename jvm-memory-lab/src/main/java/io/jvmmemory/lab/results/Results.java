package io.jvmmemory.lab.results;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What an experiment, or one shard of it, found.
 *
 * @param plan what it was asked to do
 * @param shard the part of the plan that these results cover
 * @param hosts a description of each kind of host that took times
 * @param minimumHeaps for each workload and collector, if a heap is a multiple of the smallest
 * @param cells in the order of {@link Plan#places}
 */
public record Results(
    Plan plan, Shard shard, List<String> hosts, List<MinimumHeap> minimumHeaps, List<Cell> cells) {
  /**
   * Copies the lists, and gives each cell that ran to its end the status that its checksum earns.
   *
   * @throws IllegalArgumentException if the cells or the minimum heaps are not those of the shard
   */
  public Results {
    hosts = List.copyOf(hosts);
    minimumHeaps = List.copyOf(minimumHeaps);
    if (!cells.stream().map(Cell::place).toList().equals(plan.places(shard))) {
      throw new IllegalArgumentException(
          "the cells are not those of shard " + shard + " of the plan");
    }
    Set<List<String>> unclaimed =
        cells.stream()
            .map(cell -> List.of(cell.workload(), cell.collector()))
            .collect(Collectors.toCollection(HashSet::new));
    for (MinimumHeap minimum : minimumHeaps) {
      if (!unclaimed.remove(List.of(minimum.workload(), minimum.collector()))) {
        throw new IllegalArgumentException(
            "the minimum heap of '%s' on '%s' is doubled or belongs to no cell"
                .formatted(minimum.workload(), minimum.collector()));
      }
    }
    cells = Checksums.judge(cells);
  }

  /**
   * Reads a file that has {@link #toJson}'s text.
   *
   * @throws ResultsException if it is unreadable, damaged or of an unknown format version
   */
  public static Results read(Path file) {
    return ResultsJson.read(file);
  }

  /**
   * Joins all shards of a sweep, given in any order.
   *
   * @throws ResultsException if they are of different sweeps, or one is missing or doubled
   */
  public static Results merge(List<Results> shards) {
    return Merge.of(shards);
  }

  /** Returns the cells of one workload, by heap and then by collector. */
  public List<Cell> cellsOf(String workload) {
    return cells.stream().filter(cell -> cell.workload().equals(workload)).toList();
  }

  /** Returns everything as JSON, with a {@code formatVersion}. */
  public String toJson() {
    return ResultsJson.write(this);
  }

  /** Returns a heading and a row for each cell, as RFC 4180 has it. */
  public String toCsv() {
    return ResultsCsv.write(this);
  }
}
