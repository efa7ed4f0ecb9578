package io.jvmmemory.gc;

import io.jvmmemory.Jvm;
import io.jvmmemory.direct.DirectMemory;
import io.jvmmemory.error.JvmOutOfMemoryException;
import io.jvmmemory.heap.CollectionCause;
import io.jvmmemory.heap.CollectionEvent;
import io.jvmmemory.heap.CollectionKind;
import io.jvmmemory.heap.CollectionListener;
import io.jvmmemory.heap.Heap;
import io.jvmmemory.heap.SpaceUsage;
import io.jvmmemory.thread.Handle;
import io.jvmmemory.thread.HandleScope;
import io.jvmmemory.thread.References;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A runtime with one thread, and the few steps that the collectors' tests are written in. */
public final class Script implements AutoCloseable {
  public static final int KB = 1024;
  public static final int MB = 1024 * KB;

  private final Jvm jvm;
  private final HandleScope scope;
  private final List<CollectionEvent> events = new ArrayList<>();

  public Script(String flags) {
    this(Jvm.builder().flags(flags));
  }

  public Script(Jvm.Builder builder) {
    jvm = builder.build();
    scope = jvm.newThread("main").openScope();
    jvm.heap().addListener(events::add);
  }

  public Heap heap() {
    return jvm.heap();
  }

  public DirectMemory directMemory() {
    return jvm.directMemory();
  }

  public References referenceObjects() {
    return scope.references();
  }

  public Handle bytes(int length) {
    return scope.allocateArray(jvm.methodArea().load("[B"), length);
  }

  /** Allocates an object of exactly this size, header included. */
  public Handle object(int sizeBytes) {
    return bytes(sizeBytes - 16);
  }

  public Handle references(int length) {
    return scope.allocateArray(jvm.methodArea().load("java.lang.Object").arrayClass(), length);
  }

  public List<Handle> keep(int count, int length) {
    return Stream.generate(() -> bytes(length)).limit(count).toList();
  }

  /** Returns one node of a ring, each of which has a payload of 5 MB. */
  public Handle ring(int length) {
    List<Handle> nodes = Stream.generate(() -> references(2)).limit(length).toList();
    for (int i = 0; i < length; i++) {
      Handle payload = bytes(5 * MB);
      nodes.get(i).set(0, payload);
      nodes.get(i).set(1, nodes.get((i + 1) % length));
      payload.release();
    }
    nodes.subList(1, length).forEach(Handle::release);
    return nodes.get(0);
  }

  public void discard(int count, int length) {
    for (int i = 0; i < count; i++) {
      bytes(length).release();
    }
  }

  /** Keeps arrays until the heap is exhausted. */
  public List<Handle> fill(int length) {
    List<Handle> kept = new ArrayList<>();
    try {
      while (true) {
        kept.add(bytes(length));
      }
    } catch (JvmOutOfMemoryException expected) {
      return kept;
    }
  }

  public CollectionEvent gc() {
    return heap().collect();
  }

  public String spaceOf(Handle object) {
    return heap().inspect(object).space();
  }

  public SpaceUsage usage(String space) {
    return heap().usage().stream()
        .filter(usage -> usage.name().equals(space))
        .findFirst()
        .orElseThrow();
  }

  /** Returns what HotSpot calls used, which includes fillers. */
  public long occupiedBytes(String space) {
    return usage(space).committedBytes() - usage(space).freeBytes();
  }

  /** Returns the collections so far, in the notation of the HotSpot recordings. */
  public String collections() {
    return events.stream().map(Script::describe).collect(Collectors.joining(" "));
  }

  /** Returns a list that receives the phases of collections from now on. */
  public List<String> listenToPhases() {
    List<String> phases = new ArrayList<>();
    heap()
        .addListener(
            new CollectionListener() {
              @Override
              public void phaseStarted(String phase) {
                phases.add(phase);
              }

              @Override
              public void collectionFinished(CollectionEvent event) {}
            });
    return phases;
  }

  public void forgetCollections() {
    events.clear();
  }

  @Override
  public void close() {
    jvm.close();
  }

  private static String describe(CollectionEvent event) {
    if (event.kind() == CollectionKind.FULL) {
      return event.cause() == CollectionCause.EXPLICIT ? "explicit" : "full";
    }
    return switch (event.outcome()) {
      case SKIPPED -> "young-skipped";
      case PROMOTION_FAILED -> "young-failed";
      case COMPLETED ->
          event.tenuringThreshold().isPresent()
              ? "young:" + event.tenuringThreshold().getAsInt()
              : "young";
      case IN_PROGRESS -> throw new AssertionError("Serial takes no steps: " + event);
    };
  }
}
