package io.jvmmemory.lab.cli;

import static java.util.stream.Collectors.joining;

import io.jvmmemory.lab.results.Cell;
import io.jvmmemory.lab.results.Counts;
import io.jvmmemory.lab.results.MinimumHeap;
import io.jvmmemory.lab.results.Results;
import io.jvmmemory.lab.results.Status;
import io.jvmmemory.lab.results.Times;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** {@link Results} as text. */
final class ResultsTables {
  private static final int AGES_SHOWN = 3;

  /** The {@code brief} columns are those of the table that is printed unless details are asked. */
  private record Column(String heading, boolean brief, Function<Cell, String> text) {}

  private final Results results;
  private final List<Column> counts = new ArrayList<>();
  private final List<Column> times = new ArrayList<>();

  ResultsTables(Results results) {
    this.results = results;
    count("metadata", true, each -> Units.bytes(each.sideMetadataBytes()));
    count("collections", true, each -> Units.count(each.collections()));
    count("full", true, each -> Units.count(each.fullCollections()));
    count("allocated", false, each -> Units.bytes(each.allocatedBytes()));
    count("marked", false, each -> Units.bytes(each.markedBytes()));
    count("mark/cons", true, each -> String.format(Locale.ROOT, "%.2f", each.markConsRatio()));
    count("copied", true, each -> Units.bytes(each.copiedBytes()));
    count("promoted", false, each -> Units.bytes(each.promotedBytes()));
    count("barrier hits", false, each -> Units.count(each.barrierHits()));
    count("fragmentation", false, each -> Units.percent(each.fragmentation()));
    count("survived 1, 2, 3", false, ResultsTables::survival);

    time("time", true, each -> Units.millis(each.runMillis().median()));
    if (results.plan().repeats() > 1) {
      time("spread", true, each -> Units.percent(each.runMillis().relativeRange()));
    }
    if (results.plan().overhead()) {
      time("overhead", true, each -> each.overhead() == null ? "" : Units.percent(each.overhead()));
    }
    time("throughput", false, each -> Units.bytes((long) each.allocatedBytesPerSecond()) + "/s");
    time("pauses", true, each -> Units.millis(each.totalPauseMillis().median()));
    for (int percentile : new int[] {50, 95, 99}) {
      time("p" + percentile, false, each -> fineMillis(each.pauseMillis(percentile)));
    }
    time("longest", true, each -> fineMillis(each.pauseMillis(100)));
    for (int window : new int[] {1, 10, 100}) {
      time("MMU " + window + " ms", false, each -> Units.percent(each.minimumUtilisation(window)));
    }
  }

  void print(PrintWriter out, boolean details) {
    if (!results.minimumHeaps().isEmpty()) {
      printMinimumHeaps(out);
    }
    if (details) {
      printCells(out, counts);
      printCells(out, times);
    } else {
      printCells(
          out, Stream.concat(counts.stream(), times.stream()).filter(Column::brief).toList());
    }
    int repeats = results.plan().repeats();
    if (repeats > 1) {
      out.println(
          (details ? "time, pauses and MMU are each" : "time and pauses are each")
              + " the median of "
              + repeats
              + " runs; "
              + (details ? "p50 to longest cover" : "longest covers")
              + " the pauses of all "
              + repeats
              + ".");
      out.println();
    }
  }

  private void printMinimumHeaps(PrintWriter out) {
    Table table = new Table(2, "workload", "collector", "minimum heap", "metadata");
    String previous = null;
    for (MinimumHeap minimum : results.minimumHeaps()) {
      if (!minimum.workload().equals(previous)) {
        table.row();
      }
      previous = minimum.workload();
      boolean found = minimum.status() == Status.OK;
      table.row(
          minimum.workload(),
          minimum.collector(),
          found ? Units.bytes(minimum.heapBytes()) : minimum.status().text(),
          found ? Units.bytes(minimum.sideMetadataBytes()) : "");
    }
    table.print(out);
    out.println();
  }

  private void printCells(PrintWriter out, List<Column> columns) {
    List<String> headings = new ArrayList<>(List.of("workload", "collector", "heap"));
    columns.forEach(column -> headings.add(column.heading()));
    Table table = new Table(2, headings);
    List<String> previous = List.of();
    for (Cell cell : results.cells()) {
      List<String> group = List.of(cell.workload(), cell.heap());
      if (!group.equals(previous)) {
        table.row();
      }
      previous = group;
      List<String> row = new ArrayList<>(List.of(cell.workload(), cell.collector(), heap(cell)));
      if (cell.status() == Status.OK) {
        columns.forEach(column -> row.add(column.text().apply(cell)));
      } else {
        row.add(cell.status().text());
      }
      table.row(row);
    }
    table.print(out);
    out.println();
  }

  private static String heap(Cell cell) {
    if (cell.heapBytes() == 0) {
      return cell.heap();
    }
    return (cell.heap().endsWith("x") ? cell.heap() + " = " : "") + Units.bytes(cell.heapBytes());
  }

  /** The shares of the allocated bytes that survived so many collections and stayed young. */
  private static String survival(Counts counts) {
    return counts.survivorBytesByAge().stream()
        .skip(1)
        .limit(AGES_SHOWN)
        .map(bytes -> 100 * bytes.doubleValue() / (double) Math.max(1, counts.allocatedBytes()))
        .map(percent -> String.format(Locale.ROOT, "%.1f%%", percent))
        .collect(joining(" "));
  }

  private static String fineMillis(double millis) {
    return String.format(Locale.ROOT, "%,.2f ms", millis);
  }

  private void count(String heading, boolean brief, Function<Counts, String> text) {
    counts.add(
        new Column(heading, brief, cell -> cell.counts() == null ? "" : text.apply(cell.counts())));
  }

  private void time(String heading, boolean brief, Function<Times, String> text) {
    times.add(
        new Column(heading, brief, cell -> cell.times() == null ? "" : text.apply(cell.times())));
  }
}
