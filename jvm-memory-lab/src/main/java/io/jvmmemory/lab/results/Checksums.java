package io.jvmmemory.lab.results;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Decides by vote which checksum of a workload is right. In a tie none is. */
final class Checksums {
  private Checksums() {}

  static List<Cell> judge(List<Cell> cells) {
    Map<String, String> winners = new HashMap<>();
    cells.stream()
        .filter(cell -> cell.checksum() != null)
        .collect(groupingBy(Cell::workload))
        .forEach((workload, completed) -> winners.put(workload, winner(completed)));
    return cells.stream()
        .map(
            cell ->
                cell.checksum() == null
                    ? cell
                    : cell.with(
                        cell.checksum().equals(winners.get(cell.workload()))
                            ? Status.OK
                            : Status.WRONG_CHECKSUM))
        .toList();
  }

  /** A collector has one vote for a checksum, however many heaps it completed in. */
  private static String winner(List<Cell> completed) {
    Map<String, Set<String>> voters =
        completed.stream()
            .collect(
                groupingBy(
                    cell -> String.valueOf(cell.checksum()), mapping(Cell::collector, toSet())));
    int most = voters.values().stream().mapToInt(Set::size).max().orElseThrow();
    List<String> leaders =
        voters.entrySet().stream()
            .filter(votes -> votes.getValue().size() == most)
            .map(Map.Entry::getKey)
            .toList();
    return leaders.size() == 1 ? leaders.get(0) : "";
  }
}
