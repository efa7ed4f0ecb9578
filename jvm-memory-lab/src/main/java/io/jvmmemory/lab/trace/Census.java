package io.jvmmemory.lab.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Counts the objects that are alive after a replay. */
final class Census {
  private static final class Tally {
    long objects;
    long traceBytes;

    void add(TraceObject object) {
      objects++;
      traceBytes += object.traceBytes;
    }
  }

  private final Predicate<TraceObject> isReachable;
  private final Tally total = new Tally();
  private final Map<Integer, Tally> byClass = new HashMap<>();
  private long checksum;

  /** Takes a test that tells the objects that are alive from garbage that was not freed. */
  Census(Predicate<TraceObject> isReachable) {
    this.isReachable = isReachable;
  }

  void countIfAlive(TraceObject object) {
    if (!object.isCollected() && isReachable.test(object)) {
      total.add(object);
      byClass.computeIfAbsent(object.classId, id -> new Tally()).add(object);
      checksum += ObjectTable.scatter(object.id);
    }
  }

  ReplayResult result(long lines, long allocated, TraceClasses classes, List<String> notices) {
    List<ReplayResult.LiveClass> live = new ArrayList<>();
    byClass.forEach(
        (id, tally) ->
            live.add(
                new ReplayResult.LiveClass(classes.name(id), tally.objects, tally.traceBytes)));
    live.sort(
        Comparator.comparingLong(ReplayResult.LiveClass::traceBytes)
            .reversed()
            .thenComparing(ReplayResult.LiveClass::name));
    return new ReplayResult(
        lines, allocated, total.objects, total.traceBytes, live, checksum, notices);
  }
}
