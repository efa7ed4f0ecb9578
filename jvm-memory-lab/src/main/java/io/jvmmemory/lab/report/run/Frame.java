package io.jvmmemory.lab.report.run;

import static java.util.Comparator.reverseOrder;

import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionOutcome;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One position of the slider: a collection with its states before and after, or the end of the run
 * with one state. The classes are those with most bytes in any state.
 */
record Frame(
    long nanos,
    long allocatedBytes,
    @Nullable Event event,
    List<String> classes,
    List<State> states) {
  /** With one for the rest, the page has a colour for each. */
  private static final int MAX_CLASSES = 9;

  private static final int MAX_NAME_LENGTH = 160;

  record Event(
      long id,
      CollectionKind kind,
      CollectionCause cause,
      CollectionOutcome outcome,
      long pauseNanos,
      long survivors,
      long freedBytes,
      long copiedBytes,
      long promotedBytes,
      List<Long> bytesByAge,
      @Nullable Integer tenuringThreshold) {
    static Event of(CollectionEvent event) {
      return new Event(
          event.id(),
          event.kind(),
          event.cause(),
          event.outcome(),
          event.pause().toNanos(),
          event.survivors(),
          event.freedBytes(),
          event.copiedBytes(),
          event.promotedBytes(),
          event.bytesByAge(),
          event.tenuringThreshold().isPresent() ? event.tenuringThreshold().getAsInt() : null);
    }
  }

  /** It has an amount for each of the frame's classes, and then one for all others. */
  record State(List<SpaceWalk.SpaceMap> spaces, List<Amount> amounts, OffHeap offHeap) {}

  record Amount(long objects, long bytes) {
    static final Amount NONE = new Amount(0, 0);

    Amount plus(Amount other) {
      return new Amount(objects + other.objects, bytes + other.bytes);
    }
  }

  static Frame of(
      long nanos, long allocatedBytes, @Nullable CollectionEvent event, List<Snapshot> snapshots) {
    Map<String, Long> most = new LinkedHashMap<>();
    for (Snapshot snapshot : snapshots) {
      census(snapshot).forEach((name, amount) -> most.merge(name, amount.bytes(), Math::max));
    }
    List<String> classes =
        most.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(reverseOrder()))
            .limit(MAX_CLASSES)
            .map(Map.Entry::getKey)
            .toList();
    return new Frame(
        nanos,
        allocatedBytes,
        event == null ? null : Event.of(event),
        classes.stream().map(Frame::shortened).toList(),
        snapshots.stream().map(snapshot -> stateOf(snapshot, classes)).toList());
  }

  static String shortened(String name) {
    return name.codePointCount(0, name.length()) <= MAX_NAME_LENGTH
        ? name
        : name.substring(0, name.offsetByCodePoints(0, MAX_NAME_LENGTH)) + "…";
  }

  private static State stateOf(Snapshot snapshot, List<String> classes) {
    Map<String, Amount> census = census(snapshot);
    List<Amount> amounts = new ArrayList<>();
    classes.forEach(name -> amounts.add(census.getOrDefault(name, Amount.NONE)));
    classes.forEach(census::remove);
    amounts.add(census.values().stream().reduce(Amount.NONE, Amount::plus));
    return new State(
        snapshot.spaces().stream().map(space -> space.map(classes)).toList(),
        amounts,
        snapshot.offHeap());
  }

  private static Map<String, Amount> census(Snapshot snapshot) {
    Map<String, Amount> byName = new LinkedHashMap<>();
    for (SpaceWalk space : snapshot.spaces()) {
      for (SpaceWalk.Tally tally : space.tallies()) {
        byName.merge(tally.name, new Amount(tally.objects, tally.bytes), Amount::plus);
      }
    }
    return byName;
  }
}
