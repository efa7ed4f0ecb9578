package io.jvmmemory.lab.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the objects that are alive after a replay. */
final class Census {
  private static final class Tally {
    long objects;
    long traceBytes;

    void add(int bytes) {
      objects++;
      traceBytes += bytes;
    }
  }

  private final ObjectTable objects;
  private final Tally total = new Tally();
  private final Map<Integer, Tally> byClass = new HashMap<>();
  private long checksum;

  Census(ObjectTable objects) {
    this.objects = objects;
  }

  void count(int object) {
    int bytes = objects.traceBytes(object);
    total.add(bytes);
    byClass.computeIfAbsent(objects.classId(object), id -> new Tally()).add(bytes);
    checksum += ObjectTable.scatter(objects.id(object));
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
