package io.jvmmemory.gc.garbagefirst;

import io.jvmmemory.gc.Script;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.CollectionOutcome;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.layout.SpaceSize;
import io.jvmmemory.thread.Handle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A heap of 128 regions that promotes all survivors and marks only when told, unless flags differ.
 */
final class RegionScript implements AutoCloseable {
  static final int REGION = 16 * Script.KB;

  final Script script;
  final Heap heap;
  final List<CollectionEvent> events = new ArrayList<>();
  final List<String> phases = new ArrayList<>();

  RegionScript(String flags) {
    script =
        new Script(
            "-XX:+UseG1GC -Xmx2m -XX:+VerifyAfterGC -XX:MaxTenuringThreshold=0"
                + " -XX:InitiatingHeapOccupancyPercent=100 "
                + flags);
    heap = script.heap();
    heap.addListener(
        new CollectionListener() {
          @Override
          public void phaseStarted(String phase) {
            phases.add(phase);
          }

          @Override
          public void collectionFinished(CollectionEvent event) {
            events.add(event);
          }
        });
  }

  /** Returns old objects of a sixteenth of a region, in the order of their addresses. */
  List<Handle> oldRegions(int count) {
    List<Handle> objects = new ArrayList<>();
    for (int i = 0; i < 16 * count; i++) {
      objects.add(script.references((Script.KB - 16) / 4));
    }
    heap.collectYoung();
    objects.sort(Comparator.comparingLong(Handle::address));
    return objects;
  }

  /** Takes steps until a cycle ends, and returns how many. */
  int finishCycle() {
    int steps = 1;
    while (heap.collectStep().outcome() == CollectionOutcome.IN_PROGRESS) {
      steps++;
    }
    return steps;
  }

  long used(String space) {
    return script.usage(space).usedBytes();
  }

  long count(CollectionKind kind) {
    return events.stream().filter(event -> event.kind() == kind).count();
  }

  static long regionOf(Handle object) {
    return (object.address() - SpaceSize.ALIGNMENT) / REGION;
  }

  @Override
  public void close() {
    script.close();
  }
}
