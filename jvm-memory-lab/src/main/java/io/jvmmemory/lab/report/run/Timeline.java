package io.jvmmemory.lab.report.run;

import static java.util.Comparator.comparingLong;

import io.jvmmemory.heap.CollectionKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The levels over time. When there are too many points, each stretch of them is stood for by its
 * extremes. Keeping every nth would lose the peaks, and could hit only one phase of a sawtooth.
 */
final class Timeline {
  private static final int MAX_STRETCHES = 1024;
  private static final List<Comparator<Point>> EXTREMES =
      List.of(
          comparingLong(point -> point.levels().heap()),
          comparingLong(point -> -point.levels().heap()),
          comparingLong(point -> point.levels().metadata()),
          comparingLong(point -> point.levels().direct()),
          comparingLong(Point::pauseNanos));

  /** The levels at one time. If a collection has just ended, it has that one's kind and pause. */
  record Point(
      long number,
      long nanos,
      long allocatedBytes,
      Levels levels,
      @Nullable CollectionKind kind,
      long pauseNanos) {}

  private List<List<Point>> stretches = new ArrayList<>();
  private final List<Point> ends = new ArrayList<>();
  private long stretchLength = 1;
  private long count;

  long count() {
    return count;
  }

  void add(Point point) {
    if (count++ % stretchLength == 0) {
      stretches.add(List.of(point));
    } else {
      int last = stretches.size() - 1;
      stretches.set(last, extremesOf(stretches.get(last), List.of(point)));
    }
    if (stretches.size() > MAX_STRETCHES) {
      halve();
    }
    if (ends.size() == 2) {
      ends.remove(1);
    }
    ends.add(point);
  }

  void halve() {
    List<List<Point>> joined = new ArrayList<>();
    for (int i = 0; i < stretches.size(); i += 2) {
      joined.add(
          extremesOf(stretches.get(i), stretches.get(Math.min(i + 1, stretches.size() - 1))));
    }
    stretches = joined;
    stretchLength *= 2;
  }

  List<Point> points() {
    return Stream.concat(ends.stream(), stretches.stream().flatMap(List::stream))
        .distinct()
        .sorted(comparingLong(Point::number))
        .toList();
  }

  private static List<Point> extremesOf(List<Point> earlier, List<Point> later) {
    List<Point> all = new ArrayList<>(earlier);
    all.addAll(later);
    return EXTREMES.stream().map(order -> Collections.max(all, order)).toList();
  }
}
