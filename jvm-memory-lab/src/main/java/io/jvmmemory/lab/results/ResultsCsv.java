package io.jvmmemory.lab.results;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** {@link Results} as a row for each cell. What was not measured is empty. */
final class ResultsCsv {
  /** The start of text that a spreadsheet would evaluate. */
  private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|\\s*[-=+@]");

  private final Map<String, Function<Cell, Optional<?>>> columns = new LinkedHashMap<>();

  private ResultsCsv(Results results) {
    Map<List<String>, Long> minima = new HashMap<>();
    results.minimumHeaps().stream()
        .filter(minimum -> minimum.status() == Status.OK)
        .forEach(each -> minima.put(List.of(each.workload(), each.collector()), each.heapBytes()));

    always("workload", Cell::workload);
    always("collector", Cell::collector);
    always("heap", Cell::heap);
    always("heapBytes", Cell::heapBytes);
    count("sideMetadataBytes", Counts::sideMetadataBytes);
    columns.put(
        "minimumHeapBytes",
        cell -> Optional.ofNullable(minima.get(List.of(cell.workload(), cell.collector()))));
    always("status", cell -> cell.status().text());
    count("allocatedBytes", Counts::allocatedBytes);
    count("collections", Counts::collections);
    count("fullCollections", Counts::fullCollections);
    count("markedBytes", Counts::markedBytes);
    count("copiedBytes", Counts::copiedBytes);
    count("promotedBytes", Counts::promotedBytes);
    count("markConsRatio", Counts::markConsRatio);
    count("barrierHits", Counts::barrierHits);
    count("fragmentation", Counts::fragmentation);
    count(
        "survivorBytesByAge",
        counts -> counts.survivorBytesByAge().stream().map(String::valueOf).collect(joining(" ")));
    time("runMillis", times -> times.runMillis().median());
    time("runMillisMin", times -> times.runMillis().min());
    time("runMillisMax", times -> times.runMillis().max());
    time("totalPauseMillis", times -> times.totalPauseMillis().median());
    time("allocatedBytesPerSecond", Times::allocatedBytesPerSecond);
    for (int percentile : new int[] {50, 95, 99, 100}) {
      time("pauseMillisP" + percentile, times -> times.pauseMillis(percentile));
    }
    for (int window : new int[] {1, 10, 100}) {
      time("utilisation" + window + "ms", times -> times.minimumUtilisation(window));
    }
    columns.put("overhead", cell -> Optional.ofNullable(cell.times()).map(Times::overhead));
    // With its prefix, a spreadsheet does not take a checksum such as 12e4 for a number.
    columns.put("checksum", cell -> Optional.ofNullable(cell.checksum()).map(hex -> "0x" + hex));
    columns.put("message", cell -> Optional.ofNullable(cell.message()));
  }

  static String write(Results results) {
    Map<String, Function<Cell, Optional<?>>> columns = new ResultsCsv(results).columns;
    StringBuilder text = new StringBuilder();
    try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
      printer.printRecord(columns.keySet());
      for (Cell cell : results.cells()) {
        List<String> row = new ArrayList<>();
        columns
            .values()
            .forEach(each -> row.add(each.apply(cell).map(ResultsCsv::text).orElse("")));
        printer.printRecord(row);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private void always(String heading, Function<Cell, Object> value) {
    columns.put(heading, cell -> Optional.of(value.apply(cell)));
  }

  private void count(String heading, Function<Counts, Object> value) {
    columns.put(heading, cell -> Optional.ofNullable(cell.counts()).map(value));
  }

  private void time(String heading, Function<Times, Object> value) {
    columns.put(heading, cell -> Optional.ofNullable(cell.times()).map(value));
  }

  private static String text(Object value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    if (value instanceof String words && FORMULA.matcher(words).lookingAt()) {
      return "'" + words;
    }
    return value.toString();
  }
}
