package io.jvmmemory.lab.dump;

import io.jvmmemory.classes.ValueType;
import io.jvmmemory.thread.RawAccess;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Walks a runtime's heap and the dump side by side. That names each survivor without a weak handle
 * for it, which the collection that is being timed would have to clear or update.
 */
final class DumpCensus {
  private final DumpGraph graph;
  private final ModelClasses classes;
  private final RawAccess raw;

  /** The raw reference of each object that has been reached. */
  private final long[] references;

  private final int[] reached;
  private int count;

  // By the number of a type.
  private final long[] objects;
  private final long[] bytes;

  private long digest;
  private long checksum;

  DumpCensus(DumpGraph graph, ModelClasses classes, RawAccess raw) {
    this.graph = graph;
    this.classes = classes;
    this.raw = raw;
    references = new long[graph.index.count()];
    reached = new int[graph.index.count()];
    objects = new long[graph.types.size()];
    bytes = new long[graph.types.size()];
  }

  /** Notes that where the dump has {@code object}, or none, the heap has {@code reference}. */
  void reach(int object, long reference) {
    boolean absent = object == ObjectIndex.ABSENT;
    if (absent != (reference == RawAccess.NULL)
        || (!absent && references[object] != RawAccess.NULL && references[object] != reference)) {
      throw new IllegalStateException(
          "The heap no longer has the dump's reference to "
              + (absent ? "null" : "0x" + Long.toHexString(graph.index.id(object))));
    }
    if (!absent && references[object] == RawAccess.NULL) {
      references[object] = reference;
      reached[count++] = object;
    }
  }

  /** Reaches all that the objects reached so far lead to. */
  void finish() {
    for (int next = 0; next < count; next++) {
      int object = reached[next];
      digest = graph.index.id(object);
      long size = graph.isArray(object) ? scanArray(object) : scanFields(object);
      checksum += ObjectIndex.scatter(digest);
      if (graph.tag(object) != HprofParser.CLASS_DUMP) {
        objects[graph.type(object).number()]++;
        bytes[graph.type(object).number()] += size;
      }
    }
  }

  private long scanFields(int object) {
    long holder = references[object];
    classes.forEachField(
        object, (field, value) -> note(field.type(), value, Bits.get(raw, holder, field)));
    return raw.typeOf(holder).instanceBytes();
  }

  private long scanArray(int object) {
    long holder = references[object];
    ValueType element = graph.element(object);
    int size = graph.file.sizeOf(element);
    long offset = graph.values(object);
    for (int i = 0, length = graph.length(object); i < length; i++, offset += size) {
      long id = element == ValueType.REFERENCE ? graph.value(offset, element) : 0;
      note(element, id, Bits.get(raw, holder, element, i));
    }
    return graph.estimateBytes(object);
  }

  private void note(ValueType type, long inDump, long inHeap) {
    if (type == ValueType.REFERENCE) {
      reach(graph.index.find(inDump), inHeap);
    } else {
      digest = 31 * digest + inHeap;
    }
  }

  /** Returns the ids of the instances and arrays that were reached. */
  LongStream ids() {
    return Arrays.stream(reached, 0, count)
        .filter(object -> graph.tag(object) != HprofParser.CLASS_DUMP)
        .mapToLong(graph.index::id);
  }

  LiveSet result() {
    List<LiveSet.LiveClass> live = new ArrayList<>();
    for (DumpGraph.Type type : graph.types) {
      if (objects[type.number()] > 0) {
        live.add(new LiveSet.LiveClass(type.name(), objects[type.number()], bytes[type.number()]));
      }
    }
    live.sort(
        Comparator.comparingLong(LiveSet.LiveClass::bytes)
            .reversed()
            .thenComparing(LiveSet.LiveClass::name));
    return new LiveSet(Arrays.stream(objects).sum(), Arrays.stream(bytes).sum(), live, checksum);
  }
}
